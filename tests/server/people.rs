use serde_json::{Value, json};

use crate::client::at;
use crate::server::{PASSWORD, Server};

#[test]
fn a_guest_adds_a_password_and_signs_in_elsewhere_in_any_letter_case() {
    let server = Server::start();
    let table = server.table("d6");
    let credentials = |username, password| json!({"username": username, "password": password});
    assert_eq!(
        table.gm.send("POST", "/api/auth/credentials", credentials("Éva", "short")).refusal(),
        (400, "weakPassword")
    );
    table.gm.post("/api/auth/credentials", credentials("Éva", PASSWORD));
    let visitor = server.visitor();
    assert_eq!(
        visitor.send("POST", "/api/auth/register", credentials("ÉVA", PASSWORD)).refusal(),
        (409, "usernameTaken")
    );
    assert_eq!(
        visitor.send("POST", "/api/auth/login", credentials("éva", "not the one")).refusal(),
        (401, "wrongPassword")
    );
    let elsewhere = visitor.sign_in("/api/auth/login", credentials("éva", PASSWORD));
    assert_eq!(elsewhere.get("/api/session")["campaigns"][0]["role"], "gm");
}

#[test]
fn neither_a_token_nor_a_password_is_stored_or_logged() {
    let server = Server::on_sqlite();
    let gm = server.register("eva");
    let files = std::fs::read_dir(server.folder.path())
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let everything = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).into_owned();
    assert!(everything.contains("$argon2id$"));
    assert!(!everything.contains(PASSWORD) && !everything.contains(&gm.headers[0].1["Bearer ".len()..]));
}

#[test]
fn a_replaced_invite_stops_working() {
    let server = Server::with_flags(&["--public-url", "https://table.example/"]);
    let table = server.table("dnd5e");
    let invite = table.gm.post(&table.url("invite"), Value::Null);
    assert_eq!(
        invite["links"],
        json!([format!("https://table.example/join/{}", invite["code"].as_str().unwrap())])
    );
    assert_eq!(server.visitor().status(&table.invite), 404);
}

#[test]
fn a_seat_link_works_once_and_shuts_out_the_lost_device() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let lost = table.player("Ann");
    let (sheet, secret) = (table.character(&lost, "Ada"), table.roll(&lost, "private"));
    let made = table.gm.post(&format!("{}/link", at("seats", &table.seat_of(&lost))), Value::Null);
    assert_eq!(made["reachable"], false);
    let redeem =
        format!("/api/links/{}/redeem", made["links"][0].as_str().unwrap().rsplit('/').next().unwrap());
    let found = server.visitor().sign_in(&redeem, Value::Null);
    assert_eq!(
        (&found.get(&at("characters", &sheet))["canEdit"], table.log(&found)),
        (&json!(true), vec![secret])
    );
    assert_eq!(
        (lost.status(&table.path), server.visitor().send("POST", &redeem, Value::Null).status),
        (404, 404)
    );
}

#[test]
fn an_old_seat_is_only_given_when_the_gm_grants_it() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let seat = table.seat_of(&table.player("Ann"));
    let ask = |seat: &Value| {
        server.visitor().send(
            "POST",
            &format!("{}/seat-requests", table.invite),
            json!({"seatId": seat["id"]}),
        )
    };
    assert_eq!(ask(&table.seat_of(&table.gm)).refusal(), (409, "gmSeat"));
    for (grant, status, access) in [(false, "declined", 404), (true, "granted", 200)] {
        let asker = server.visitor().with_token(&ask(&seat).ok());
        let request = at("seat-requests", &table.gm.get(&table.url("seat-requests"))["requests"][0]);
        table.gm.post(&format!("{request}/answer"), json!({"grant": grant}));
        assert_eq!((&asker.get(&request)["status"], asker.status(&table.path)), (&json!(status), access));
    }
}

#[test]
fn the_gms_character_is_unknown_until_it_is_handed_over() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let (ann, bob) = (table.player("Ann"), table.player("Bob"));
    let sheet = at("characters", &table.character(&table.gm, "Mask"));
    assert_eq!((ann.status(&sheet), &ann.get(&table.url("characters"))["characters"]), (404, &json!([])));
    table.gm.send("PATCH", &sheet, json!({"ownerId": table.seat_of(&ann)["id"], "notes": "A spy."})).ok();
    assert_eq!((&ann.get(&sheet)["notes"], bob.get(&sheet).get("notes")), (&json!("A spy."), None));
    table.gm.delete(&at("seats", &table.seat_of(&ann)));
    assert_eq!([ann.status(&sheet), bob.status(&sheet), table.gm.status(&sheet)], [404, 404, 200]);
}
