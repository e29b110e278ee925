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

async fn caller(parts: &Parts, server: &Server) -> Result<Caller, Error> {
    let token = bearer_token(&parts.headers).or_else(|| cookie_token(&parts.headers));
    server.app.authenticate(token.ok_or(Error::NotSignedIn)?).await
}

impl FromRequestParts<Shared> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Shared) -> Result<Self, Problem> {
        Ok(caller(parts, server).await?)
    }
}

impl OptionalFromRequestParts<Shared> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Shared) -> Result<Option<Self>, Problem> {
        match caller(parts, server).await {
            Err(Error::NotSignedIn) => Ok(None),
            caller => Ok(Some(caller?)),
        }
    }
}

/// Sets and clears the browser's cookie.
pub struct CookieJar {
    is_secure: bool,
}

impl FromRequestParts<Shared> for CookieJar {
    type Rejection = Problem;

    async fn from_request_parts(_: &mut Parts, server: &Shared) -> Result<Self, Problem> {
        Ok(Self { is_secure: server.addresses.public.as_ref().is_some_and(Origin::is_https) })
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
