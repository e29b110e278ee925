//! Cookies, origins, limits on speed, and what an operator sees.

use serde_json::{Value, json};

use crate::cli::run;
use crate::client::Client;
use crate::server::{PASSWORD, Server, Table};

fn log_in(client: &Client, password: &str) -> crate::client::Reply {
    client.send("POST", "/api/auth/login", json!({"username": "eva", "password": password}))
}

#[test]
fn the_cookie_works_only_from_this_origin_and_pages_have_a_strict_policy() {
    let server = Server::start();
    let table = Table::new(server.register("eva"), json!({"ruleset": "d6", "content": "fight"}));
    let reply = log_in(&server.visitor().with_header("x-forwarded-proto", "https"), PASSWORD);
    let cookie = reply.headers["set-cookie"].to_str().unwrap();
    assert!(
        cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax") && !cookie.contains("Secure"),
        "{cookie}"
    );
    assert!(reply.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self';"));
    for (origin, expected) in [
        (format!("http://{}", server.address), (200, None)),
        ("http://127.0.0.1:1".into(), (403, Some(403))),
        ("null".into(), (403, Some(403))),
    ] {
        let page = server
            .visitor()
            .with_header("cookie", cookie.split(';').next().unwrap())
            .with_header("origin", &origin);
        let write =
            page.send("POST", &table.url("rolls"), json!({"expression": "1D", "visibility": "public"}));
        assert_eq!((write.status, page.listen(&table.url("live")).err()), expected, "{origin}");
    }
}

#[test]
fn signing_out_and_changing_the_password_end_sessions_and_their_live_connections() {
    let server = Server::start();
    let table = Table::new(server.register("eva"), json!({"ruleset": "d6", "content": "fight"}));
    let change = |current| {
        table.gm.send(
            "POST",
            "/api/auth/password",
            json!({"currentPassword": current, "newPassword": "nine new needles"}),
        )
    };
    for signs_out in [true, false] {
        let phone = server.visitor().with_token(&log_in(&server.visitor(), PASSWORD).ok());
        let mut listener = phone.listen(&table.url("live")).unwrap();
        assert_eq!(change("a guess").status, 403);
        if signs_out { phone.send("POST", "/api/auth/logout", Value::Null) } else { change(PASSWORD) }.ok();
        assert_eq!(
            (listener.until(|_| false).pop(), phone.status(&table.path)),
            (Some(json!({"type": "revoked"})), 401)
        );
    }
    assert_eq!(
        [PASSWORD, "nine new needles"].map(|password| log_in(&server.visitor(), password).status),
        [401, 200]
    );
    assert_eq!(table.gm.status(&table.path), 200);
}

#[test]
fn with_registration_closed_invites_and_recovery_still_let_people_in() {
    let mut open = Server::start();
    let table = Table::new(open.register("eva"), json!({"ruleset": "d6", "content": "fight"}));
    open.kill();
    let server =
        Server::on(tempfile::TempDir::new().unwrap(), open.database.clone(), &["--registration", "closed"]);
    let (visitor, campaign) = (server.visitor(), json!({"name": "Mine", "ruleset": "d6"}));
    let ann = visitor.sign_in(&format!("{}/join", table.invite), json!({"name": "Ann"}));
    assert_eq!(visitor.send("POST", "/api/auth/guest", Value::Null).refusal(), (403, "registrationClosed"));
    assert_eq!(ann.send("POST", "/api/campaigns", campaign.clone()).refusal(), (403, "registrationClosed"));

    assert!(run(&["recover", "--database", &server.database]).1.contains("eva  runs The Fen"));
    let (_, printed, _) = run(&["recover", "EVA", "--database", &server.database]);
    let eva = visitor
        .sign_in(&format!("/api/links/{}/redeem", printed.trim().rsplit('/').next().unwrap()), Value::Null);
    eva.post("/api/auth/password", json!({"newPassword": "nine new needles"}));
    eva.post("/api/campaigns", campaign);
}

/// The status of each of many tries, up to the first that is too fast, whose detail is given too.
fn until_too_fast(mut attempt: impl FnMut(usize) -> crate::client::Reply) -> (usize, String) {
    let refusal = (0..5000).map(|number| (number, attempt(number))).find(|(_, reply)| reply.status == 429);
    let (allowed, reply) = refusal.expect("it was never refused");
    assert!(reply.headers.contains_key("retry-after"));
    (allowed, reply.body["detail"].as_str().unwrap().to_owned())
}

#[test]
fn each_limit_on_speed_is_named_and_a_forwarded_address_is_not_believed() {
    let server = Server::with_flags(&[]);
    let table = server.table("d6");
    let (allowed, detail) = until_too_fast(|_| table.gm.send("GET", &table.url("settings"), Value::Null));
    assert!(allowed >= 95 && detail.contains("20 requests a second"), "{allowed} {detail}");
    let (allowed, detail) = until_too_fast(|_| server.visitor().send("POST", "/api/auth/guest", Value::Null));
    assert!(allowed >= 59 && detail.contains("60 new accounts"), "{allowed} {detail}");
    let from = |number| server.visitor().with_header("x-forwarded-for", &format!("127.0.1.{}", number % 200));
    let (allowed, detail) =
        until_too_fast(|number| from(number).send("GET", "/api/invites/wrong", Value::Null));
    assert!((10..200).contains(&allowed) && detail.contains("10 failed sign-ins"), "{allowed} {detail}");
}

#[test]
fn behind_a_trusted_proxy_addresses_count_apart_and_the_cookie_is_secure() {
    let server = Server::with_flags(&["--trust-proxy"]);
    let from = |addresses: &str| {
        server.visitor().with_header("x-forwarded-for", addresses).with_header("x-forwarded-proto", "https")
    };
    until_too_fast(|number| {
        from(&format!("127.0.2.{}, 127.0.1.1", number % 200)).send("GET", "/api/invites/wrong", Value::Null)
    });
    let reply = from("127.0.1.2").send("POST", "/api/auth/guest", Value::Null);
    assert!(reply.headers["set-cookie"].to_str().unwrap().contains("Secure"));
}

#[test]
fn a_reader_that_falls_behind_is_dropped_and_catches_up_when_it_returns() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let mut stalled = table.gm.listen(&table.url("live")).unwrap();
    let roll = || {
        table.gm.post(&table.url("rolls"), json!({"expression": "1000d6", "visibility": "public"}))["id"]
            .take()
    };
    let ids: Vec<_> = (0..800).map(|_| roll()).collect();
    let heard: Vec<_> = stalled
        .until(|message| message["entry"]["id"] == ids[799])
        .into_iter()
        .filter_map(|mut m| Some(m.get_mut("entry")?.take()))
        .collect();
    assert!(heard.len() < ids.len());
    let mut returned = table.gm.listen(&table.url(&format!("live?after={}", heard.len()))).unwrap();
    let all =
        heard.iter().map(|entry| entry["id"].clone()).chain(returned.entries_until(&json!({"id": ids[799]})));
    assert!(all.eq(ids));
}

#[test]
fn a_refusal_is_logged_with_its_request_id_and_counted() {
    let server = Server::with_flags(&["--log-json", "--metrics", "127.0.0.1:0"]);
    let table = server.table("d6");
    let refused = table.gm.send("POST", &format!("{}/commands", table.fight), json!({"type": "start"}));
    let lines: Vec<Value> = server.output().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.last().unwrap()["span"]["id"].to_string(), refused.headers["x-request-id"]);
    let metrics = Client::new(lines[0]["fields"]["address"].as_str().unwrap()).get("/metrics");
    let counted = r#"rollwright_requests_total{route="/api/encounters/{id}/commands",status="409"} 1"#;
    assert!(metrics.as_str().unwrap().contains(counted), "{metrics}");
}
