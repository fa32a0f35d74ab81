//! Without a terminal: line mode, with no questions.

use std::{fs, io::Write, process::Stdio};

use super::{Gateway, Visitor};
use crate::support::{Finished, OPENED};

#[test]
fn a_visitor_with_no_key_plays_and_is_asked_nothing() {
    let gateway = Gateway::start("--unlisted");
    let played = gateway.visitor().run("den", "", "dig\nreveal 0 2\n");
    assert!(played.out.starts_with(OPENED), "{played:?}");
    assert!(played.out.ends_with("Scores: ada 1, guest 1\n"), "{played:?}");
    played.failed(0, "line 1: \"dig\" is no command");
}

#[test]
fn a_key_of_any_kind_takes_its_seat_back_and_nothing_is_saved() {
    let gateway = Gateway::start("--password sesame");
    let visitors = ["ed25519", "ecdsa", "rsa"].map(|kind| (kind, gateway.visitor().with_key(kind)));
    let saved = |gateway: &Gateway| fs::read_dir(gateway.owner.file("data/seats")).unwrap().count();
    for (name, visitor) in &visitors {
        let mut ssh = visitor.command("den", "");
        ssh.args(["-o", &format!("SetEnv=COSWEEP_NAME={name} COSWEEP_PASSWORD=sesame")]);
        assert_eq!(Finished::of(ssh, "").status, Some(0));
    }

    // `ssh` would refuse a host key that had changed.
    let gateway = gateway.crash_and_restart();
    for (name, visitor) in visitors {
        let visitor = Visitor { port: gateway.port.clone(), ..visitor };
        assert!(
            visitor.output("den", "", "say back\n").ends_with(&format!("chat: {name}: back\n"))
        );
    }
    gateway.visitor().with_key("ed25519").run("den", "", "").failed(1, "COSWEEP_PASSWORD");
    let files = fs::read_dir(gateway.owner.file("data")).unwrap().count();
    let profiles = fs::read_dir(gateway.owner.file("data/profiles")).unwrap().count();
    let own = "only the host key, and the owner's own seat and profile";
    assert_eq!((files, saved(&gateway), profiles), (3, 1, 1), "{own}");
}

#[test]
fn a_public_key_without_its_private_half_takes_no_seat() {
    let gateway = Gateway::start("");
    let visitor = gateway.visitor().with_key("ed25519");
    visitor.output("den", "-o SetEnv=COSWEEP_NAME=bob", "");
    fs::remove_file(visitor.home.file("key")).unwrap();
    let played = visitor.run("den", "-v", "say hello\n");
    assert!(played.err.contains("Server accepts key"), "{played:?}");
    assert!(played.out.ends_with("chat: guest: hello\n"), "{played:?}");
}

#[test]
fn a_user_name_that_is_no_room_gets_the_list() {
    let gateway = Gateway::start("");
    for name in ["hall", "first.last"] {
        let listed = gateway.visitor().run(name, "", "reveal 0 2\n");
        listed.failed(1, &format!("there is no room \"{name}\""));
        assert!(listed.out.starts_with("den  coop, 4 x 5, playing"), "{listed:?}");
    }
}

#[test]
fn a_script_larger_than_every_buffer_loses_no_line() {
    let gateway = Gateway::start("");
    let script = format!("{}reveal 0 2\n", "# a comment\n".repeat(40_000));
    assert!(gateway.visitor().output("den", "", &script).ends_with("Scores: ada 1, guest 1\n"));
}

#[test]
fn a_visitor_who_reads_nothing_holds_up_nobody_else() {
    let gateway = Gateway::start("");
    let (idle, busy) = (gateway.visitor(), gateway.visitor());
    let mut other = busy.start("den", "");
    other.until("playing");
    let mut ssh = idle.command("den", "");
    ssh.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut ssh = ssh.spawn().unwrap();
    // Their answers are 4 MiB, twice what `ssh` will take without passing any on.
    let script = format!("say here\n{}", "?\n".repeat(30_000));
    ssh.stdin.as_ref().unwrap().write_all(script.as_bytes()).unwrap();
    other.until("here");
    other.say("reveal 0 2");
    other.until("Scores: ");

    drop(ssh.stdin.take());
    let answers = String::from_utf8(ssh.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(answers.matches("the commands are").count(), 30_000);
}

#[test]
fn a_client_with_only_nist_curves_gets_in_and_knows_the_host_after_a_restart() {
    let mut gateway = Gateway::start("");
    let mut visitor = gateway.visitor();
    for bits in [256, 384, 521] {
        let kex = format!("-o KexAlgorithms=ecdh-sha2-nistp{bits}");
        let only_nist = format!("{kex} -o HostKeyAlgorithms=ecdsa-sha2-nistp256");
        assert!(visitor.output("den", &only_nist, "").starts_with(OPENED));
        gateway = gateway.crash_and_restart();
        visitor.port.clone_from(&gateway.port);
    }
}
