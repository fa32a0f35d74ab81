//! `cosweep-server`'s flags, variables, file and exit status.

use std::{fs, path::Path};

use cosweep::server::Config;
use tempfile::TempDir;

use crate::support::{Process, command, den};

/// The exit status and standard error of a server that does not start.
pub async fn failure(directory: &Path, flags: &[&str]) -> (Option<i32>, String) {
    let output = command(directory).args(flags).output().await.unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_shipped_file_equals_the_defaults() {
    assert_eq!(Config::load(Path::new("config.toml")).unwrap(), Config::default());
}

#[tokio::test]
async fn a_bad_file_stops_the_start_and_names_the_line() {
    let directory = TempDir::new().unwrap();
    let cases = [
        ("[limits]\n\nroms = 5", "roms"),
        ("[limits]\n\nrooms = 0", "1 to 10000000"),
        ("[limits]\n\nrooms = 10000001", "1 to 10000000"),
        ("[limits]\n\nrooms = 'many'", "1 to 10000000"),
        ("\n\nbind = 'everywhere'", "0.0.0.0:7529"),
        ("\n\ntrusted_proxies = ['nginx']", "10.0.0.0/8"),
        ("\n\npublic_url = 'example.org'", "https://"),
        ("\n\npublic_url = 'https://example.org/?x'", "no ?"),
    ];
    for (text, cause) in cases {
        fs::write(directory.path().join("config.toml"), text).unwrap();
        let (status, message) = failure(directory.path(), &["--check-config"]).await;
        assert_eq!(status, Some(1));
        assert!(message.contains("line 3") && message.contains(cause), "{message}");
    }
    let (status, message) = failure(directory.path(), &["--config", "missing.toml"]).await;
    assert!(status == Some(1) && message.contains("missing.toml"), "{message}");
}

#[tokio::test]
async fn values_that_cannot_work_are_refused() {
    let directory = TempDir::new().unwrap();
    let cases = [
        ("timeouts.ping_s = 60", "below silence_s"),
        ("storage.data_dir = 'config.toml'", "is a file"),
    ];
    for (text, cause) in cases {
        fs::write(directory.path().join("config.toml"), text).unwrap();
        let (status, message) = failure(directory.path(), &["--check-config"]).await;
        assert!(status == Some(1) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_tilde_is_the_home_directory_and_a_lone_value_a_list() {
    let directory = TempDir::new().unwrap();
    let load = |text| {
        let file = directory.path().join("config.toml");
        fs::write(&file, text).unwrap();
        Config::load(&file).unwrap()
    };
    let home = std::env::home_dir().unwrap();
    assert_eq!(load("storage.data_dir = '~/games'").storage.data_dir, Some(home.join("games")));
    assert_eq!(load("trusted_proxies = '::1'"), load("trusted_proxies = ['::1']"));
}

#[tokio::test]
async fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let directory = TempDir::new().unwrap();
    let file = directory.path().join("config.toml");
    let text = "\u{feff}# caf\u{e9}\r\n[limits]\r\nrooms = 7\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(Config::load(&file).unwrap().limits.rooms, 7);
    }
}

#[tokio::test]
async fn flags_override_variables_which_override_the_file() {
    let directory = TempDir::new().unwrap();
    let path = directory.path();
    fs::write(path.join("other.toml"), "bind = '127.0.0.1:0'\nstorage.data_dir = 'file'").unwrap();
    let mut server = command(path);
    server.env("COSWEEP_CONFIG", "other.toml").env("RUST_LOG", "error");
    let made = || ["file", "variable", "flag"].map(|name| path.join(name).exists());
    Process::spawn(&mut server).await;
    assert_eq!(made(), [true, false, false]);
    Process::spawn(server.env("COSWEEP_DATA_DIR", "variable")).await;
    assert_eq!(made(), [true, true, false]);
    Process::spawn(server.args(["--data-dir", "flag"])).await;
    assert_eq!(made(), [true, true, true]);
}

#[tokio::test]
async fn wrong_usage_exits_with_2() {
    let directory = TempDir::new().unwrap();
    for flags in [&["--bind", "nowhere"][..], &["--data-dir", "x", "--in-memory"], &["--fast"]] {
        assert_eq!(failure(directory.path(), flags).await.0, Some(2), "{flags:?}");
    }
}

#[tokio::test]
async fn a_taken_port_or_data_directory_is_explained() {
    let directory = TempDir::new().unwrap();
    let first = Process::start(directory.path()).await;
    let taken = first.address.to_string();
    let cases = [
        (["--bind", &taken, "--data-dir", "other"], ["is taken", "--bind"]),
        (["--bind", "127.0.0.1:0", "--data-dir", "data"], ["another server", "--data-dir"]),
    ];
    for (flags, words) in cases {
        let (status, message) = failure(directory.path(), &flags).await;
        assert!(status == Some(1) && words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_closes_with_1012_and_exits_0() {
    let directory = TempDir::new().unwrap();
    let mut server = Process::start(directory.path()).await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    let terminate = format!("kill -TERM {}", server.child.id().unwrap());
    std::process::Command::new("sh").args(["-c", &terminate]).status().unwrap();
    assert_eq!(ada.closed().await, Some(1012));
    assert_eq!(server.child.wait().await.unwrap().code(), Some(0));
    assert_eq!(Process::start(directory.path()).await.resume("den", &ada).await.board, ada.board);
}
