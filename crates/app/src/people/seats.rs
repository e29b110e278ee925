use rollwright_domain::campaign::Seat;
use rollwright_domain::character::Character;
use rollwright_domain::ids::{CampaignId, SeatId, UserId};

use crate::live::{News, Topic};
use crate::ports::{Records, Thing};
use crate::{Caller, Error, Result};

pub(super) async fn player_seat(
    records: &mut dyn Records,
    campaign: &CampaignId,
    id: &SeatId,
) -> Result<Seat> {
    match records.seats(campaign).await?.into_iter().find(|seat| seat.id == *id) {
        Some(seat) if seat.is_gm() => {
            Err(Error::Conflict { code: "gmSeat", detail: "The GM's seat can't be given up." })
        }
        seat => seat.ok_or(Error::NotFound("seat")),
    }
}

/// Whoever held the seat loses it.
pub(super) async fn hand_seat(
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
}
