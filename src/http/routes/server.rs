use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Reply, Routes, Shared};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(health)).routes(routes!(openapi_document)).routes(routes!(stances_schema))
}

#[derive(Serialize, ToSchema)]
struct ServerHealth {
    version: &'static str,
}

/// Succeeds once the database answers.
#[utoipa::path(get, path = "/api/health", responses((status = 200, body = ServerHealth)), security(()))]
async fn health(State(server): State<Shared>) -> Reply<Json<ServerHealth>> {
    server.app.check_health().await?;
    Ok(Json(ServerHealth { version: env!("CARGO_PKG_VERSION") }))
}

/// This document.
#[utoipa::path(get, path = "/api/openapi.json", responses((status = 200, body = Object)), security(()))]
async fn openapi_document() -> impl IntoResponse {
    Json(crate::http::openapi())
}

/// The JSON Schema of a stances file.
#[utoipa::path(get, path = "/api/schemas/stances.schema.json", responses((status = 200, body = Object)), security(()))]
async fn stances_schema() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/schema+json")], rollwright_domain::stances::SCHEMA)
}
