//! Removing a player, and getting one who lost their device back to their seat.

use rollwright_domain::campaign::Seat;
use rollwright_domain::character::Character;
use rollwright_domain::ids::{CampaignId, SeatId, UserId};
use rollwright_domain::limits;
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::accounts::{DAY, SignIn, sign_in, start_session};
use super::invites::check_invite;
use crate::live::{News, Topic};
use crate::ports::{Link, Records, SeatRequest, SeatRequestStatus, SessionKind, Thing, User};
use crate::secrets::{fingerprint, new_id, new_secret};
use crate::{App, Caller, Error, Result, now};

const LINK_LIFE: i64 = 7 * DAY;
const REQUEST_LIFE: i64 = DAY / 24;
const MOST_REQUESTS: usize = 50;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SeatRequested {
    #[serde(flatten)]
    pub sign_in: SignIn,
    pub request_id: String,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SeatRequestState {
    pub status: SeatRequestStatus,
    /// Once it is granted.
    pub campaign_id: Option<CampaignId>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = SeatRequest)]
pub struct SeatRequestView {
    pub id: String,
    pub seat_id: SeatId,
    pub seat_name: String,
}

async fn player_seat(records: &mut dyn Records, campaign: &CampaignId, id: &SeatId) -> Result<Seat> {
    match records.seats(campaign).await?.into_iter().find(|seat| seat.id == *id) {
        Some(seat) if seat.is_gm() => {
            Err(Error::Conflict { code: "gmSeat", detail: "The GM's seat can't be given up." })
        }
        seat => seat.ok_or(Error::NotFound("seat")),
    }
}

/// Whoever held the seat loses it.
async fn hand_seat(
    records: &mut dyn Records,
    campaign: &CampaignId,
    id: &SeatId,
    user: &UserId,
) -> Result<Vec<News>> {
    let seat = player_seat(records, campaign, id).await?;
    match records.seat_of(campaign, user).await? {
        Some(own) if own.id == seat.id => Ok(Vec::new()),
        Some(_) => {
            let detail = "That device already has another seat at this table. Sign out on it first.";
            Err(Error::Conflict { code: "alreadySeated", detail })
        }
        None => {
            records.put_seat(campaign, &seat, Some(user)).await?;
            Ok(vec![News::SeatRevoked(seat.id)])
        }
    }
}

pub(crate) async fn new_link(records: &mut dyn Records, link: Link) -> Result<String> {
    let code = new_secret(3);
    records.put_link(&fingerprint(&code), &link, now() + LINK_LIFE).await?;
    Ok(code)
}

impl App {
    pub async fn request_seat(
        &self,
        code: String,
        seat: SeatId,
        user: Option<User>,
    ) -> Result<SeatRequested> {
        let campaign = self.campaign_holding(&Thing::Invite(code.clone())).await?;
        let requested = self.transact(Some(campaign.clone()), move |mut records| {
            Box::pin(async move {
                check_invite(&mut *records, &campaign, &code).await?;
                player_seat(&mut *records, &campaign, &seat).await?;
                let waiting = records.seat_requests(&campaign, now()).await?.len();
                limits::at_most(waiting + 1, MOST_REQUESTS, "A table", "requests for seats in an hour")?;
                let sign_in = sign_in(&mut *records, user).await?;
                let (user, status) = (sign_in.user.id.clone(), SeatRequestStatus::Pending);
                let request =
                    SeatRequest { id: new_id(), seat, user, status, expires_at: now() + REQUEST_LIFE };
                records.put_seat_request(&campaign, &request).await?;
                let news = vec![News::Changed { topic: Topic::SeatRequests, for_players: false }];
                Ok((SeatRequested { sign_in, request_id: request.id }, news))
            })
        });
        requested.await
    }

    pub async fn redeem_link(&self, code: &str, user: Option<User>) -> Result<SignIn> {
        const GONE: Error = Error::NotFound("link (each works once, for a week)");
        let code_hash = fingerprint(code);
        let link = self.store.reader().await?.link(&code_hash, now()).await?.ok_or(GONE)?;
        let campaign_id = match &link {
            Link::Seat(seat) => Some(self.campaign_holding(&Thing::Seat(seat.clone())).await?),
            Link::Account(_) => None,
        };
        let redeemed = self.transact(campaign_id.clone(), move |mut records| {
            Box::pin(async move {
                if !records.remove_link(&code_hash).await? {
                    return Err(GONE);
                }
                let signed_in = match &link {
                    Link::Account(id) => {
                        let owner = records.user(id).await?.ok_or(GONE)?;
                        start_session(&mut *records, owner, SessionKind::Recovery).await?
                    }
                    Link::Seat(_) => sign_in(&mut *records, user).await?,
                };
                let news = match (&link, &campaign_id) {
                    (Link::Seat(seat), Some(at)) => {
                        hand_seat(&mut *records, at, seat, &signed_in.user.id).await?
                    }
                    _ => Vec::new(),
                };
                Ok((SignIn { campaign_id, ..signed_in }, news))
            })
        });
        redeemed.await
    }
}

impl Caller {
    /// Their characters pass to the GM.
    pub async fn remove_player(&self, id: SeatId) -> Result<()> {
        let removed = self.write(Thing::Seat(id.clone()), |scope| {
            Box::pin(async move {
                scope.require_gm_in_person()?;
                let seat = player_seat(&mut *scope.records, &scope.campaign.id, &id).await?;
                scope.records.remove_seat(&seat.id).await?;
                scope.news.push(News::SeatRevoked(seat.id));
                for character in scope.records.characters(&scope.campaign).await? {
                    if character.player.as_ref() == Some(&id) {
                        scope
                            .records
                            .put_character(&scope.campaign.id, &Character { player: None, ..character })
                            .await?;
                    }
                }
                [Topic::Campaign, Topic::Characters, Topic::SeatRequests]
                    .into_iter()
                    .for_each(|topic| scope.changed(topic));
                scope.refresh_encounters(false).await
            })
        });
        removed.await
    }

    /// The code of a one-time link to a player's seat.
    pub async fn seat_link(&self, id: SeatId) -> Result<String> {
        let made = self.write(Thing::Seat(id.clone()), |scope| {
            Box::pin(async move {
                scope.require_gm_in_person()?;
                player_seat(&mut *scope.records, &scope.campaign.id, &id).await?;
                new_link(&mut *scope.records, Link::Seat(id)).await
            })
        });
        made.await
    }

    pub async fn seat_request(&self, id: String) -> Result<SeatRequestState> {
        let (user, thing) = (self.user().await?, Thing::SeatRequest(id.clone()));
        let campaign = self.app.campaign_holding(&thing).await?;
        let requests = self.app.store.reader().await?.seat_requests(&campaign, now()).await?;
        let own = requests.into_iter().find(|request| request.id == id && request.user == user.id);
        let status = own.ok_or_else(|| thing.missing())?.status;
        Ok(SeatRequestState {
            status,
            campaign_id: (status == SeatRequestStatus::Granted).then_some(campaign),
        })
    }

    pub async fn pending_seat_requests(&self, campaign: CampaignId) -> Result<Vec<SeatRequestView>> {
        let mut scope = self.read(Thing::Campaign(campaign.clone())).await?;
        scope.require_gm_in_person()?;
        let (seats, requests) =
            (scope.records.seats(&campaign).await?, scope.records.seat_requests(&campaign, now()).await?);
        let view = |request: SeatRequest| {
            let seat = seats.iter().find(|seat| seat.id == request.seat)?;
            Some(SeatRequestView { id: request.id, seat_id: request.seat, seat_name: seat.name.clone() })
        };
        Ok(requests
            .into_iter()
            .filter(|request| request.status == SeatRequestStatus::Pending)
            .filter_map(view)
            .collect())
    }

    pub async fn answer_seat_request(&self, id: String, grant: bool) -> Result<()> {
        let answered = self.write(Thing::SeatRequest(id.clone()), move |scope| {
            Box::pin(async move {
                scope.require_gm_in_person()?;
                let campaign = scope.campaign.id.clone();
                let mut requests = scope.records.seat_requests(&campaign, now()).await?.into_iter();
                let request =
                    requests.find(|request| request.id == id && request.status == SeatRequestStatus::Pending);
                let request = request.ok_or(Error::NotFound("request"))?;
                if grant {
                    scope.news.extend(
                        hand_seat(&mut *scope.records, &campaign, &request.seat, &request.user).await?,
                    );
                }
                let status = if grant { SeatRequestStatus::Granted } else { SeatRequestStatus::Declined };
                scope.changed_for_gm(Topic::SeatRequests);
                Ok(scope.records.put_seat_request(&campaign, &SeatRequest { status, ..request }).await?)
            })
        });
        answered.await
    }
}
