//! `cosweep learn`, and what a game explains.

use crate::support::User;

#[cfg(unix)]
#[test]
fn the_lesson_explains_a_mistake_and_is_played_to_its_end_by_keys() {
    let mut terminal = User::new().open("learn");
    terminal.wait_for("Lesson 1 of 3").press("kh ").wait_for("A number counts the mines");
    terminal.press("jjll ").wait_for("That was a mine! The 1").wait_for("[X]");
    terminal.press("f").wait_for("[⚑]").press("l ").wait_for("Cleared!");
    terminal.press(" ").wait_for("Flag both").press("hfllf").wait_for("all at once");
    terminal.press("h ").wait_for("That is a chord");
    terminal.press(" ").wait_for("Lesson 3 of 3").press("j ").wait_for("on your own");
    terminal.press("hh llll ").wait_for("You can play!").press(" ").wait_for("Well done.");
    assert_eq!(terminal.exit_status(), Some(0));
}

#[test]
fn line_mode_has_the_same_lesson() {
    let moves = "reveal 1 1\nflag 3 4\nflag 3 3\nreveal 3 4\nflag 2 0\nflag 2 2\nchord 2 1\n\
                 reveal 2 2\nreveal -1 99\nreveal 2 0\nreveal 2 4\n";
    let output = User::new().output("learn", moves);
    assert!(output.contains("BB1EE\nlesson: A number counts"), "{output}");
    assert!(
        output.contains("lit: row 2, column 2\ntype: flag ROW COL\nagain: No mine there."),
        "{output}"
    );
    assert!(output.contains("Well done."), "{output}");
}

#[cfg(unix)]
#[test]
fn one_key_after_a_mine_says_why_it_was_one_and_lights_the_number() {
    let user = User::new();
    std::fs::write(user.file("corner.txt"), "EEEEE\nEEEEE\nEEEEE\nEEEME\n").unwrap();
    let mut terminal = user.open("play --in-memory --board corner.txt --lives 3");
    terminal.wait_for("space reveal").press("kh ").wait_for(" 1 ");
    terminal.press("jjll ").wait_for("Press y to see why.");
    terminal.press("y").wait_for("has no other place for its mine.");
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let screen = terminal.screen();
    let mut cells = cells.filter_map(|(row, column)| screen.cell(row, column));
    assert!(cells.any(|cell| cell.inverse() && cell.contents() == "1"));
}
