use serde_json::{Value, json};

use crate::server::{Server, Table};
use crate::undo::{lay_ambush, random_command};

/// The path of a new link's screen.
pub fn share(table: &Table) -> String {
    let shared = table.gm.post(&table.url("screen"), Value::Null);
    format!("/api/screens/{}", shared["screen"]["code"].as_str().unwrap())
}

#[test]
fn a_screen_sees_just_what_a_player_with_no_character_does() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let (ann, onlooker, screen) = (table.player("Ann"), table.player("Bob"), share(&table));
    let mut listeners =
        [server.visitor().listen(&format!("{screen}/live")), onlooker.listen(&table.url("live"))]
            .map(Result::unwrap);
    lay_ambush(&table, &ann);
    // The GM's own browser may be the one on the television.
    assert_eq!(table.gm.get(&screen)["encounter"], Value::Null);
    table.command(json!({"type": "start"}));
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..40 {
        table.gm.send("POST", &format!("{}/commands", table.fight), random_command(&mut random));
        table.roll([&ann, &table.gm][random.usize(..2)], ["public", "private", "blind"][random.usize(..3)]);
        let (seen, fight) = (table.gm.get(&screen), onlooker.send("GET", &table.fight, Value::Null));
        assert_eq!(seen["encounter"], if fight.status == 200 { fight.body } else { Value::Null });
        assert_eq!(seen["entries"], onlooker.get(&table.url("log"))["entries"]);
    }
    let last = table.roll(&ann, "public");
    let [on_screen, on_phone] = listeners.each_mut().map(|listener| {
        let mut messages = listener.until(|message| message["entry"]["id"] == last["id"]);
        messages.retain(|message| message["type"] != "heartbeat");
        messages
    });
    assert!(on_screen.len() > 20);
    assert_eq!(on_screen, on_phone);
}

#[test]
fn replacing_or_revoking_the_link_cuts_a_screen_off_at_once() {
    let server = Server::start();
    let (table, television) = (server.table("d6"), server.visitor());
    let mut player = table.player("Ann").listen(&table.url("live")).unwrap();
    for method in ["POST", "DELETE"] {
        let screen = share(&table);
        let mut listener = television.listen(&format!("{screen}/live")).unwrap();
        table.gm.send(method, &table.url("screen"), Value::Null).ok();
        let roll = table.roll(&table.gm, "public");
        assert_eq!(listener.until(|_| false), [json!({"type": "ready"}), json!({"type": "revoked"})]);
        assert_eq!(
            (television.status(&screen), television.listen(&format!("{screen}/live")).err()),
            (404, Some(404))
        );
        assert_eq!(player.entries_until(&roll).len(), 1);
    }
    assert_eq!(table.gm.get(&table.url("screen")), json!({"screen": null}));
}

#[test]
fn a_screens_code_opens_nothing_else_and_stays_out_of_the_campaign_file() {
    let server = Server::start();
    let table = server.table("d6");
    let screen = share(&table);
    let code = screen.rsplit('/').next().unwrap();
    assert_eq!(table.gm.with_token(&json!({"token": code})).status(&table.path), 401);
    assert_eq!(server.visitor().status(&format!("/api/invites/{code}")), 404);
    assert!(!table.gm.get(&table.url("export")).to_string().contains(code));
}

#[test]
fn guessing_at_codes_is_soon_refused() {
    let server = Server::with_flags(&[]);
    let refused = (0..200).find(|guess| server.visitor().status(&format!("/api/screens/{guess}")) == 429);
    assert!(refused.is_some_and(|guess| guess >= 10));
}
