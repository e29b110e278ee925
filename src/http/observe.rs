//! Request ids, the request log and Prometheus metrics.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use rollwright_app::live::Hub;
use tokio::net::TcpListener;
use tracing::Instrument;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    seconds: Histogram,
}

impl Metrics {
    /// Starts serving them, apart from the table, so that they needn't be public.
    pub fn serve(listener: TcpListener, hub: Arc<Hub>) -> Self {
        let metrics = Self {
            requests: Family::default(),
            seconds: Histogram::new(exponential_buckets(0.001, 2.0, 14)),
        };
        let (mut registry, connections) = (Registry::with_prefix("rollwright"), Gauge::<i64>::default());
        registry.register("requests", "Requests, by route and status", metrics.requests.clone());
        registry.register("request_seconds", "The time to answer a request", metrics.seconds.clone());
        registry.register("live_connections", "Open WebSockets", connections.clone());
        let registry = Arc::new(registry);
        let scrape = move || {
            connections.set(hub.listener_count() as i64);
            let mut text = String::new();
            let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
            std::future::ready(([(CONTENT_TYPE, OPEN_METRICS)], text))
        };
        tokio::spawn(
            axum::serve(listener, axum::Router::new().route("/metrics", axum::routing::get(scrape)))
                .into_future(),
        );
        metrics
    }
}

/// Only the route's pattern is logged, since a path can hold an invite code.
pub async fn observed<F>(
    request: Request,
    metrics: Option<&Metrics>,
    answer: impl FnOnce(Request) -> F,
) -> Response
where
    F: Future<Output = Response>,
{
    let (id, started) = (rollwright_app::random_word() >> 11, Instant::now());
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("page", MatchedPath::as_str);
    let span = tracing::info_span!("request", id, method = %request.method(), route);
    let mut response = answer(request).instrument(span.clone()).await;
    let (status, seconds) = (response.status().as_u16(), started.elapsed().as_secs_f64());
    span.in_scope(|| tracing::debug!(status, seconds, "answered"));
    if let Some(metrics) = metrics {
        metrics.requests.get_or_create(&[("route", route.to_owned()), ("status", status.to_string())]).inc();
        metrics.seconds.observe(seconds);
    }
    response.headers_mut().insert("x-request-id", HeaderValue::from(id));
    response
}
