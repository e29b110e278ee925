use axum::Json;
use axum::extract::Path;
use axum::response::NoContent;
use rollwright_app::Caller;
use rollwright_app::people::tokens::NewApiToken;
use rollwright_app::ports::ApiToken;
use rollwright_domain::ids::CampaignId;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Named, Reply, Routes};
use crate::http::body::Body;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(api_tokens, create_api_token)).routes(routes!(revoke_api_token))
}

#[derive(Serialize, ToSchema)]
struct ApiTokenList {
    tokens: Vec<ApiToken>,
}

/// The caller's own API tokens for this table.
#[utoipa::path(get, path = "/api/campaigns/{id}/tokens", responses((status = 200, body = ApiTokenList)))]
async fn api_tokens(caller: Caller, Path(id): Path<CampaignId>) -> Reply<Json<ApiTokenList>> {
    Ok(Json(ApiTokenList { tokens: caller.api_tokens(id).await? }))
}

/// Makes a token that acts as the caller, at this table only.
#[utoipa::path(post, path = "/api/campaigns/{id}/tokens", request_body = Named, responses((status = 200, body = NewApiToken)))]
async fn create_api_token(
    caller: Caller,
    Path(id): Path<CampaignId>,
    Body(token): Body<Named>,
) -> Reply<Json<NewApiToken>> {
    Ok(Json(caller.create_api_token(id, token.name).await?))
}

/// Revokes one of the caller's own, and closes its live connections.
#[utoipa::path(delete, path = "/api/tokens/{id}", responses((status = 204)))]
async fn revoke_api_token(caller: Caller, Path(id): Path<String>) -> Reply<NoContent> {
    caller.revoke_api_token(id).await?;
    Ok(NoContent)
}
