use std::collections::BTreeSet;

use axum::Json;
use axum::extract::Path;
use axum::response::NoContent;
use rollwright_app::requests::{NewRollRequest, RollRequestView};
use rollwright_app::rolls::SkillRoll;
use rollwright_app::{Caller, Json as Written};
use rollwright_domain::ids::CampaignId;
use rollwright_domain::log::LogEntry;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Reply, Routes};
use crate::http::body::Body;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(roll_requests, request_rolls))
        .routes(routes!(answer_request))
        .routes(routes!(dismiss_request))
        .routes(routes!(skill_names))
}

#[derive(Serialize, ToSchema)]
struct RollRequestList {
    requests: Vec<RollRequestView>,
}

#[derive(Serialize, ToSchema)]
struct SkillNames {
    names: BTreeSet<String>,
}

/// The rolls that the caller has been asked for; for the GM, all that are unanswered.
#[utoipa::path(get, path = "/api/campaigns/{id}/requests", responses((status = 200, body = RollRequestList)))]
async fn roll_requests(caller: Caller, Path(id): Path<CampaignId>) -> Reply<Json<RollRequestList>> {
    Ok(Json(RollRequestList { requests: caller.roll_requests(id).await? }))
}

/// Asks characters for a skill. GM only.
#[utoipa::path(post, path = "/api/campaigns/{id}/requests", request_body = NewRollRequest, responses((status = 204)))]
async fn request_rolls(
    caller: Caller,
    Path(id): Path<CampaignId>,
    Body(new): Body<NewRollRequest>,
) -> Reply<NoContent> {
    caller.request_rolls(id, new).await?;
    Ok(NoContent)
}

/// Rolls what was asked for, with the visibility that the GM chose.
#[utoipa::path(post, path = "/api/requests/{id}/roll", request_body = SkillRoll, responses((status = 200, body = LogEntry)))]
async fn answer_request(
    caller: Caller,
    Path(id): Path<String>,
    Body(roll): Body<SkillRoll>,
) -> Reply<Json<Written>> {
    Ok(Json(caller.answer_request(id, roll).await?))
}

/// Withdraws or declines a request.
#[utoipa::path(delete, path = "/api/requests/{id}", responses((status = 204)))]
async fn dismiss_request(caller: Caller, Path(id): Path<String>) -> Reply<NoContent> {
    caller.dismiss_request(id).await?;
    Ok(NoContent)
}

/// The names of all the characters' skills. GM only.
#[utoipa::path(get, path = "/api/campaigns/{id}/skill-names", responses((status = 200, body = SkillNames)))]
async fn skill_names(caller: Caller, Path(id): Path<CampaignId>) -> Reply<Json<SkillNames>> {
    Ok(Json(SkillNames { names: caller.skill_names(id).await? }))
}
