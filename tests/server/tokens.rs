use serde_json::{Value, json};

use crate::client::at;
use crate::server::{PASSWORD, Server, Table};

#[test]
fn a_token_acts_as_its_makers_seat_until_it_is_revoked_and_is_shown_only_once() {
    let mut server = Server::start();
    let table = server.table("dnd5e");
    let ann = table.player("Ann");
    let made = ann.post(&table.url("tokens"), json!({"name": " Dice bot "}));
    let bot = ann.with_token(&made);
    server.kill_and_restart();
    let mut listener = bot.listen(&table.url("live")).unwrap();
    table.roll(&table.gm, "private");
    let roll = table.roll(&bot, "public");
    assert_eq!(
        (&roll["actor"]["name"], listener.entries_until(&roll)),
        (&json!("Ann"), vec![roll["id"].clone()])
    );
    assert_eq!(
        ann.get(&table.url("tokens"))["tokens"],
        json!([{"id": made["id"], "name": "Dice bot", "createdAt": made["createdAt"]}])
    );

    ann.delete(&at("tokens", &made));
    assert_eq!(listener.until(|_| false), [json!({"type": "revoked"})]);
    assert_eq!((bot.status(&table.path), ann.status(&table.path)), (401, 200));
}

#[test]
fn a_token_goes_with_its_campaign_or_with_a_change_of_password() {
    let server = Server::start();
    let gm = server.register("gale");
    let [first, second] =
        [(); 2].map(|()| Table::new(gm.clone(), json!({"ruleset": "d6", "content": "fight"})));
    let [of_first, of_second] =
        [&first, &second].map(|table| gm.sign_in(&table.url("tokens"), json!({"name": "Bot"})));
    gm.delete(&first.path);
    assert_eq!((of_first.status(&second.path), of_second.status(&second.path)), (401, 200));
    gm.post(
        "/api/auth/password",
        json!({"currentPassword": PASSWORD, "newPassword": "eight copper kettles"}),
    );
    assert_eq!(of_second.status(&second.path), 401);
}

#[test]
fn a_seat_has_at_most_twenty_tokens_and_each_has_a_name() {
    let server = Server::start();
    let table = server.table("d6");
    let make = |name: Value| table.gm.send("POST", &table.url("tokens"), json!({"name": name}));
    assert_eq!(make(json!(" ")).refusal(), (400, "invalidName"));
    (0..20).for_each(|_| drop(make(json!("Bot")).ok()));
    assert_eq!(make(json!("Bot")).refusal().1, "limitExceeded");
}
