//! With a terminal: the screens, as on one's own machine.

use std::fs;

use rustix::process::Signal;
use vt100::{Color, MouseProtocolMode};

use super::Gateway;
use crate::support::Terminal;

const NAMED: &str = "-o SetEnv=COSWEEP_NAME=bob";

fn is_taken_over(terminal: &Terminal) -> [bool; 3] {
    let screen = terminal.screen();
    let captures_mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
    [screen.alternate_screen(), screen.bracketed_paste(), captures_mouse]
}

#[test]
fn a_visitor_gives_a_name_and_the_password_and_plays_with_the_mouse() {
    let gateway = Gateway::start("--password sesame");
    let visitor = gateway.visitor();
    let mut terminal = visitor.open("den", "");
    terminal.wait_for("Your name").press("\r").wait_for("1 to 32 printable characters");
    terminal.press("\x1b[200~Zoë\x1b[201~\r").wait_for("needs a password");
    terminal.press("wrong\r").wait_for("not this room's password").press("sesame\r");
    assert_eq!(is_taken_over(terminal.wait_for("q quit").wait_for("Zoë")), [true; 3]);
    let last_cell = terminal.find("██");
    terminal.click(0, last_cell).wait_for("You won").press("q");
    assert_eq!((terminal.exit_status(), is_taken_over(&terminal)), (Some(0), [false; 3]));
}

#[test]
fn a_user_name_that_is_no_room_chooses_from_the_list() {
    let gateway = Gateway::start("");
    let visitor = gateway.visitor();
    let mut terminal = visitor.open("hall", "");
    terminal.wait_for("Which room?").wait_for("den").press("\r").wait_for("others in den");
    terminal.press("\x1b");
    assert_eq!(terminal.exit_status(), Some(0));
}

#[test]
fn the_picture_follows_the_window_and_the_visitors_own_colours() {
    let gateway = Gateway::start("");
    let visitor = gateway.visitor();
    let mut terminal = visitor.open("den", "-o SetEnv=NO_COLOR=1");
    let (row, column) = terminal.find("Your name");
    let cell = terminal.screen().cell(row as u16, column as u16).unwrap();
    assert_eq!((cell.fgcolor(), cell.bgcolor()), (Color::Default, Color::Default));
    terminal.resize(8, 30).wait_for("│ What should the others in  │");
}

#[test]
fn a_visitor_cannot_save_a_replay_on_the_gateways_machine() {
    let gateway = Gateway::start("");
    let files = || fs::read_dir(gateway.owner.file("")).unwrap().count();
    let (before, visitor) = (files(), gateway.visitor());
    let mut terminal = visitor.open("den", NAMED);
    let last_cell = terminal.find("██");
    terminal.click(0, last_cell).wait_for("You won").press("r").wait_for("speed");
    terminal.press("s\x03");
    assert_eq!((terminal.exit_status(), files()), (Some(0), before));
}

#[test]
fn a_shutdown_gives_each_terminal_back_with_the_reason() {
    let mut gateway = Gateway::start("");
    let visitor = gateway.visitor();
    let mut terminal = visitor.open("den", NAMED);
    terminal.wait_for("q quit");
    gateway.process.signal(Signal::TERM);
    assert_eq!((terminal.exit_status(), is_taken_over(&terminal)), (Some(1), [false; 3]));
    assert!(terminal.screen().contents().contains("the gateway has shut down"));
    assert_eq!(gateway.process.exit_status(), Some(0));
}

#[test]
fn a_terminal_that_cannot_be_drawn_on_gets_line_mode() {
    let gateway = Gateway::start("");
    let visitor = gateway.visitor();
    let mut ssh = visitor.command("den", "");
    ssh.env("TERM", "dumb");
    Terminal::running(ssh).wait_for("playing:").press("reveal 0 2\r").wait_for("guest 1");
}

#[test]
fn a_visitor_races_and_finds_the_game_in_the_list() {
    let gateway = Gateway::start("--mode race --countdown-s 1");
    let visitor = gateway.visitor();
    let mut terminal = visitor.open("den", NAMED);
    terminal.wait_for("Press s to start").press("s").wait_for("Ranking");
    terminal.press("j ").wait_for("94%").press("kkk ").wait_for("You won");
    terminal.press("mg").wait_for("race, 4 x 5").press("\r").wait_for("bob's board");
}
