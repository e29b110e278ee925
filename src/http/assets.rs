//! The web app, embedded by `build.rs`.

use std::borrow::Cow;

use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use super::problem::Problem;

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Vite puts a hash of its content in the name of every file here.
const HASHED: &str = "assets/";

fn file(name: &str) -> Option<Cow<'static, [u8]>> {
    // A debug build can serve a folder, so that a change to the web app needs no Rust build.
    #[cfg(debug_assertions)]
    if let Some(folder) = std::env::var_os("ROLLWRIGHT_WEB_DIR") {
        let is_inside = name.split('/').all(|part| !matches!(part, "" | "..") && !part.contains(['\\', ':']));
        return is_inside
            .then(|| std::fs::read(std::path::Path::new(&folder).join(name)).ok())?
            .map(Cow::Owned);
    }
    FILES.iter().find(|(known, _)| *known == name).map(|(_, content)| Cow::Borrowed(*content))
}

fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    let mut offers =
        headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or("").split(',');
    offers.any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        name.trim() == encoding && weight.trim().strip_prefix("q=").and_then(|q| q.parse().ok()) != Some(0.0)
    })
}

/// Any other page is the app's to route.
pub async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let asked = uri.path().trim_start_matches('/');
    let is_page = !asked.starts_with(HASHED) && asked.split('/').next() != Some("api");
    let found = file(asked).map(|content| (asked, content));
    let found = found.or_else(|| is_page.then(|| Some(("index.html", file("index.html")?)))?);
    let Some((name, plain)) = found.filter(|_| matches!(method, Method::GET | Method::HEAD)) else {
        return Problem::new(StatusCode::NOT_FOUND, "notFound", "There is nothing at this address.")
            .into_response();
    };
    let compressed =
        [("br", "br"), ("gzip", "gz")].into_iter().filter(|(encoding, _)| accepts(&headers, encoding));
    let compressed = compressed
        .filter_map(|(encoding, suffix)| Some((encoding, file(&format!("{name}.{suffix}"))?)))
        .next();
    let (encoding, content) =
        compressed.map_or((None, plain), |(encoding, content)| (Some(encoding), content));
    let caching = if name.starts_with(HASHED) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let kind = mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
    let mut response = ([(CONTENT_TYPE, kind), (CACHE_CONTROL, caching), (VARY, "accept-encoding")], content)
        .into_response();
    response
        .headers_mut()
        .extend(encoding.map(|encoding| (CONTENT_ENCODING, HeaderValue::from_static(encoding))));
    response
}
