//! Who a request comes from: a bearer token, or the browser's cookie.

use axum::Json;
use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use rollwright_app::people::accounts::LOGIN_DAYS;
use rollwright_app::ports::User;
use rollwright_app::{Caller, Error};
use serde::Serialize;

use super::problem::Problem;
use super::{Origin, Server, Shared};

pub const COOKIE_NAME: &str = "rollwright_session";

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn cookie_token(headers: &HeaderMap) -> Option<&str> {
    let lines =
        headers.get_all(COOKIE).into_iter().filter_map(|line| std::str::from_utf8(line.as_bytes()).ok());
    lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == COOKIE_NAME)?.value_raw()
}

async fn caller(parts: &Parts, server: &Server) -> Result<Option<Caller>, Problem> {
    let Some(token) = bearer_token(&parts.headers).or_else(|| cookie_token(&parts.headers)) else {
        return Ok(None);
    };
    let caller = unless_signed_out(server.app.authenticate(token).await)?;
    caller.iter().zip(&server.limits).try_for_each(|(caller, limits)| limits.request_by(caller.user_id()))?;
    Ok(caller)
}

fn unless_signed_out<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::NotSignedIn) => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl FromRequestParts<Shared> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Shared) -> Result<Self, Problem> {
        let caller = caller(parts, server).await?.ok_or(Error::NotSignedIn)?;
        match parts.headers.get("idempotency-key") {
            Some(key) => Ok(caller.with_idempotency_key(&String::from_utf8_lossy(key.as_bytes()))?),
            None => Ok(caller),
        }
    }
}

impl OptionalFromRequestParts<Shared> for User {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Shared) -> Result<Option<Self>, Problem> {
        match caller(parts, server).await? {
            Some(caller) => Ok(unless_signed_out(caller.user().await)?),
            None => Ok(None),
        }
    }
}

/// Sets and clears the browser's cookie.
pub struct CookieJar {
    is_secure: bool,
}

impl FromRequestParts<Shared> for CookieJar {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Shared) -> Result<Self, Problem> {
        let is_forwarded_https = server.forwarded(&parts.headers, "x-forwarded-proto") == Some("https");
        Ok(Self {
            is_secure: is_forwarded_https || server.addresses.public.as_ref().is_some_and(Origin::is_https),
        })
    }
}

impl CookieJar {
    pub fn signed_in(&self, token: &str, reply: &impl Serialize) -> Response {
        self.with_cookie(token, Duration::days(LOGIN_DAYS), Json(reply))
    }

    pub fn signed_out(&self) -> Response {
        self.with_cookie("", Duration::ZERO, axum::response::NoContent)
    }

    fn with_cookie(&self, token: &str, life: Duration, reply: impl IntoResponse) -> Response {
        let cookie = Cookie::build((COOKIE_NAME, token)).path("/").max_age(life);
        let cookie = cookie.http_only(true).same_site(SameSite::Lax).secure(self.is_secure);
        ([(SET_COOKIE, cookie.to_string())], reply).into_response()
    }
}
