//! The manual agrees with the files that it quotes and links to.

use std::{fs, path::Path};

#[test]
fn the_protocol_page_shows_the_bot_that_the_tests_run() {
    assert!(include_str!("../docs/protocol.md").contains(include_str!("../examples/bot.py")));
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    let manual = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain([Path::new("README.md").into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}
