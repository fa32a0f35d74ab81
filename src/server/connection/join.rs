//! A connection before it is in a room: the `join`, the password, the making of a new room.

use std::{ops::RangeInclusive, pin::pin, time::Duration};

use tokio::time::{Instant, sleep};

use super::{
    context::Context,
    parse::Parsed,
    task::{Connection, Ending, Input},
};
use crate::{
    protocol::{ErrorCode, Refusal, Request, RoomName, ServerMessage, clean_name},
    room::{
        AdminCommand, Applicant, CloseCode, Declined, FrameSink, JoinRequest, Mail, Mailbox,
        Member, NewRoom, TokenHash, frame, public_race,
    },
    server::{cluster::Visitor, config::seconds},
    shares::Payer,
    store::ProfileChange,
};

/// A secret is all that guards a seat or a profile, so one that a client chooses must be long.
const SECRET_CHARS: RangeInclusive<usize> = 32..=128;
const MAX_OTHER_TOKENS: usize = 16;
/// Outlasts the lease of a room's owner that has died.
const SEARCH_TIME: Duration = Duration::from_secs(7);
const SEARCH_PAUSE: Duration = Duration::from_millis(150);

/// Answers messages until a `join` succeeds, or the time to join is up.
pub(super) async fn wait_for_join(
    connection: &mut Connection,
    room: Result<RoomName, Box<Refusal>>,
) -> Result<(Mailbox, Member), Ending> {
    let context = connection.context.clone();
    let mut deadline = pin!(sleep(seconds(context.timeouts.join_s)));
    loop {
        let input = context.stopping.run_until_cancelled(connection.next(deadline.as_mut())).await;
        let refusal = match input.ok_or(Ending::ByServer(CloseCode::Restart))? {
            Input::Message(parsed) => {
                let id = parsed.message.id;
                let outcome = match (&parsed.message.request, &room) {
                    (Request::Join(_), Ok(room)) => join_anywhere(connection, room, parsed).await,
                    // Clients answer `no_such_room` with an offer to create it.
                    (Request::Join(join), Err(hidden))
                        if hidden.code == ErrorCode::NoSuchRoom && join.create.is_some() =>
                    {
                        Err(Refusal::new(ErrorCode::ServerFull, hidden.message.clone()))
                    }
                    (Request::Join(_), Err(bad_name)) => Err(Refusal::clone(bad_name)),
                    _ => Err(Refusal::new(ErrorCode::BadMessage, "the first message is `join`")),
                };
                match outcome {
                    Ok(admitted) => return admitted.ok_or(Ending::ByServer(CloseCode::Restart)),
                    Err(refusal) => refusal.answering(id),
                }
            }
            Input::Refused(refusal) => refusal,
            // One that cannot keep up with its own errors is not going to join.
            Input::Timeout | Input::CaughtUp => return Err(Ending::ByServer(CloseCode::Policy)),
            Input::End(ending) => return Err(ending),
        };
        connection.socket.send(&frame(&ServerMessage::Error(refusal)));
    }
}

/// Joins on this node, or through a relay to the room's owner. `None` where nobody has the room.
async fn join_anywhere(
    connection: &mut Connection,
    room: &RoomName,
    Parsed { message: join, bad_create }: Parsed,
) -> Result<Option<(Mailbox, Member)>, Refusal> {
    let (context, socket) = (&connection.context, &connection.socket);
    let visitor = Visitor { join, bad_create, address: connection.address(), sink: socket.clone() };
    let Some(cluster) = &context.cluster else { return join_here(context, room, visitor).await };
    let deadline = Instant::now() + SEARCH_TIME;
    while Instant::now() < deadline
        && !context.stopping.is_cancelled()
        && socket.close_reason().is_none()
    {
        let joined = match cluster.node.owner(room).await {
            Ok(Some(owner)) => cluster.relay(room, owner, visitor.clone()).await.transpose()?,
            Ok(None) => join_here(context, room, visitor.clone()).await?,
            Err(_) => break,
        };
        if joined.is_some() {
            return Ok(joined);
        }
        sleep(SEARCH_PAUSE).await;
    }
    Ok(None)
}

/// Asks the room, and again with whatever it turns out to need. `None` during a shutdown, and
/// where another node has the room.
pub(super) async fn join_here(
    context: &Context,
    room: &RoomName,
    Visitor { join, mut bad_create, address, sink }: Visitor,
) -> Result<Option<(Mailbox, Member)>, Refusal> {
    let Request::Join(join) = join.request else { return Ok(None) };
    if let Some(ban) = context.bans.on(address) {
        return Err(context.bans.refusal(ban));
    }
    let password = join.password.filter(|password| !password.is_empty());
    let mut applicant = Applicant {
        name: clean_name(&join.name)?,
        role: join.role.unwrap_or_default(),
        token: join.token,
        watch_token: join.watch_token,
        new_token: checked_secret("new_token", join.new_token)?
            .unwrap_or_else(|| hex::encode(rand::random::<[u8; 24]>())),
        profile: checked_secret("profile", join.profile)?.as_deref().map(TokenHash::of),
        other_tokens: join.other_tokens.into_iter().take(MAX_OTHER_TOKENS).collect(),
        is_returning: join.returning == Some(true),
        wants_ahead: join.ahead == Some(true),
        proven: None,
        shortage: None,
        address,
    };
    note_profile(context, &applicant).await?;
    let exclusive = join.exclusive == Some(true) && join.create.is_some();
    let mut new_room = None;
    loop {
        let question = |reply| {
            let (applicant, sink, new_room) = (applicant.clone(), sink.clone(), new_room.clone());
            Mail::Join(Box::new(JoinRequest { applicant, sink, new_room, exclusive, reply }))
        };
        let Some((answer, mailbox)) = context.registry.ask(room, question).await else {
            return Ok(None);
        };
        match answer {
            Ok(member) => {
                let Applicant { name, role, .. } = applicant;
                let from = address.map(tracing::field::display);
                tracing::info!(%room, id = %member.id, name, ?role, address = from, "joined");
                // A ban that came during this join has not found it in the room.
                if let Some(ban) = context.bans.on(address) {
                    let why = context.bans.refusal(ban);
                    context
                        .registry
                        .command(
                            room,
                            &AdminCommand::Expel { network: ban.network, why, purge: false },
                        )
                        .await;
                }
                return Ok(Some((mailbox, member)));
            }
            Err(Declined::Elsewhere) => return Ok(None),
            Err(Declined::Refused(refusal)) => return Err(refusal),
            Err(Declined::Locked(hash)) => {
                context.passwords.verify(password.clone(), hash.clone(), address).await?;
                applicant.proven = Some(hash);
            }
            // One who comes back to a race that has expired must not begin it again.
            Err(Declined::NoSuchRoom)
                if public_race::is_room_name(
                    room,
                    &context.services.store.profiles().daily_key(),
                ) =>
            {
                if !context.has_public_races || applicant.is_returning {
                    let message = "there is no such race any more; ask for the next race";
                    return Err(Refusal::new(ErrorCode::NoSuchRoom, message));
                }
                spend_new_room(context, address)?;
                let (rules, secret) = (public_race::rules(), rand::random());
                new_room = Some(NewRoom {
                    rules,
                    password: None,
                    unlisted: true,
                    secret,
                    private_to: None,
                });
            }
            Err(Declined::NoSuchRoom) if !context.visitors_make_rooms && address.is_some() => {
                let is_asked = join.create.is_some() || bad_create.is_some();
                let code = if is_asked { ErrorCode::NotAllowed } else { ErrorCode::NoSuchRoom };
                let message = format!(
                    "there is no room {room}, and this server takes no new ones; choose from its list"
                );
                return Err(Refusal::new(code, message));
            }
            Err(Declined::NoSuchRoom) => {
                let no_room = || {
                    let message = format!("there is no room {room}; check the link, or create it");
                    Refusal::new(ErrorCode::NoSuchRoom, message)
                };
                let without_settings = || bad_create.take().map_or_else(no_room, |bad| *bad);
                let rules = join.create.as_ref().ok_or_else(without_settings)?.resolve()?;
                let private_to = applicant.profile.filter(|_| rules.options.daily);
                if rules.options.daily && private_to.is_none() {
                    let message = "the daily board needs a `profile` in the `join`";
                    return Err(Refusal::new(ErrorCode::BadSettings, message));
                }
                spend_new_room(context, address)?;
                applicant.proven = match password.clone().filter(|_| !rules.options.daily) {
                    Some(password) => Some(context.passwords.hash(password, address).await?),
                    None => None,
                };
                applicant.is_returning = false;
                let (password, secret) = (applicant.proven.clone(), rand::random());
                let unlisted = join.unlisted == Some(true) || rules.options.daily;
                new_room = Some(NewRoom { rules, password, unlisted, secret, private_to });
            }
        }
    }
}

fn spend_new_room(context: &Context, address: Payer) -> Result<(), Refusal> {
    let message = "too many new rooms from your address; wait a minute";
    let is_allowed = context.new_rooms.spend(address);
    is_allowed.then_some(()).ok_or_else(|| Refusal::new(ErrorCode::RateLimited, message))
}

/// Before the `welcome`, so that the profile is there for whoever asks after it.
async fn note_profile(context: &Context, applicant: &Applicant) -> Result<(), Refusal> {
    let &Applicant { profile: Some(TokenHash(id)), address: payer, .. } = applicant else {
        return Ok(());
    };
    if !context.profile_joins.spend(payer) {
        let message = "too many joins from your address; wait a minute";
        return Err(Refusal::new(ErrorCode::RateLimited, message));
    }
    let (name, at) = (applicant.name.clone(), context.services.clock.now());
    let profiles = context.services.store.profiles();
    // A running game must stay open to its players, also where nothing new can be stored.
    if let Err(error) = profiles.change(ProfileChange::Seen { id, name, payer, at }).await {
        tracing::warn!(%error, "could not store a profile");
    }
    Ok(())
}

fn checked_secret(field: &str, secret: Option<String>) -> Result<Option<String>, Refusal> {
    if secret.iter().all(|secret| SECRET_CHARS.contains(&secret.chars().count())) {
        return Ok(secret);
    }
    let (least, most) = SECRET_CHARS.into_inner();
    Err(Refusal::new(ErrorCode::BadMessage, format!("`{field}` is {least} to {most} characters")))
}
