use axum::extract::{Path, Query, State};
use axum::response::Response;
use rollwright_app::Caller;
use rollwright_domain::ids::CampaignId;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Reply, Routes, Shared};
use crate::http::pace::Door;
use crate::http::socket::{self, Upgrade};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(live)).routes(routes!(screen_live))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LiveQuery {
    /// The last `seq` that the listener has. Without it, only new entries are sent.
    after: Option<i64>,
}

/// A WebSocket of `LiveMessage`s: the entries that were missed, and then each change.
#[utoipa::path(get, path = "/api/campaigns/{id}/live", params(LiveQuery), responses((status = 101)))]
async fn live(
    caller: Caller,
    Path(id): Path<CampaignId>,
    Query(from): Query<LiveQuery>,
    upgrade: Upgrade,
) -> Reply<Response> {
    Ok(socket::upgrade(upgrade, caller.listen(id, from.after).await?))
}

/// A campaign's WebSocket for a shared screen, with only what every player may know.
#[utoipa::path(get, path = "/api/screens/{code}/live", params(LiveQuery), responses((status = 101)), security(()))]
async fn screen_live(
    State(server): State<Shared>,
    door: Door,
    Path(code): Path<String>,
    Query(from): Query<LiveQuery>,
    upgrade: Upgrade,
) -> Reply<Response> {
    Ok(socket::upgrade(upgrade, door.attempt(false, server.app.listen_as_screen(&code, from.after)).await?))
}
