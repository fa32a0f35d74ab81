//! A seat outlasts the client, the connection and the server.

use crate::support::{OPENED, Proxy, Server, User};

#[test]
fn joining_again_takes_the_same_seat_without_the_password() {
    let (server, user) = (Server::start(), User::new());
    let join = format!("join {} --name ada", server.den());
    user.output(&format!("{join} --create --board den.txt --password sesame"), "reveal 3 0\n");
    assert!(user.output(&join, "reveal 0 2\n").ends_with("Scores: ada 2\n"));
}

#[test]
fn a_seat_that_a_client_is_in_is_left_to_it() {
    let (server, user) = (Server::start(), User::new());
    let join = format!("join {} --name ada --create --board den.txt", server.den());
    let mut first = user.start(&join);
    first.until("waiting");
    user.output(&join, "reveal 3 0\n");
    first.say("reveal 0 2");
    assert_eq!(first.value_of("Scores: "), "ada 1, ada2 1");
}

#[test]
fn three_clients_ride_through_a_crash_of_the_server() {
    let (server, user) = (Server::start(), User::new());
    let proxy = Proxy::to(&server.address);
    let link = format!("http://{}/r/den", proxy.address);
    let mut clients =
        ["join --name ada --create --board den.txt", "join --name bob", "watch"].map(|verb| {
            let mut client = user.start(&format!("{verb} {link}"));
            client.until("waiting");
            client
        });
    clients[0].say("reveal 3 0");
    clients.iter_mut().for_each(|client| drop(client.until("playing")));

    proxy.switch_to(None);
    let server = server.crash_and_restart();
    clients.iter_mut().for_each(|client| drop(client.until("reconnecting")));
    clients[1].say("reveal 0 2");
    proxy.switch_to(Some(&server.address));
    let back = clients[1].until("playing");
    assert!(back.contains(OPENED), "{back}");
    for client in &mut clients {
        assert_eq!(client.value_of("Scores: "), "ada 1, bob 1");
    }
}

#[test]
fn a_client_whose_room_is_gone_says_so_and_fails() {
    let (server, user) = (Server::start(), User::new());
    let proxy = Proxy::to(&server.address);
    let join = format!("join http://{}/r/den", proxy.address);
    user.output(&format!("{join} --create"), "");
    let mut client = user.start(&join);
    client.until("waiting");

    let empty = Server::start();
    proxy.switch_to(Some(&empty.address));
    drop(server);
    assert!(client.value_of("cosweep: ").contains("room"));
    assert_eq!(client.exit_status(), Some(1));
}

#[test]
fn a_locked_room_lets_a_spectator_back_in_and_a_player_watch() {
    let (server, ada, cy) = (Server::start(), User::new(), User::new());
    let den = server.den();
    ada.output(&format!("join {den} --create --board den.txt --password sesame"), "reveal 1 2\n");
    assert!(ada.output(&format!("watch {den}"), "quit\n").contains("EEXEE"));
    cy.output(&format!("watch {den} --password sesame"), "quit\n");
    assert!(cy.output(&format!("watch {den}"), "quit\n").contains("EEXEE"));
    assert!(cy.output(&format!("replay {den}"), "").contains("EEXEE"));
}

#[test]
fn a_link_whose_name_has_passed_to_another_room_says_so() {
    let (old, new, user) = (Server::start(), Server::start(), User::new());
    let proxy = Proxy::to(&old.address);
    let join = format!("join http://{}/r/den", proxy.address);
    user.output(&format!("{join} --create"), "");
    assert_eq!(user.run(&join, "").err, "");
    let mut seated = user.start(&join);
    seated.until("waiting");

    User::new().output(&format!("join {} --create", new.den()), "");
    proxy.switch_to(Some(&new.address));
    drop(old);
    assert!(seated.value_of("cosweep: ").contains("belongs to another"));
    assert_eq!(seated.exit_status(), Some(1));
    user.run(&join, "").failed(0, "den now names another");
}
