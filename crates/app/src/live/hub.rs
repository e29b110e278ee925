use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use rollwright_domain::campaign::{Audience, Campaign};
use rollwright_domain::encounter::{Encounter, Sight};
use rollwright_domain::ids::CampaignId;
use rollwright_domain::view::encounter_view;
use tokio::sync::mpsc;

use super::{LiveMessage, News};

/// A listener with this many messages unread is dropped. It catches up from the log when it returns.
const QUEUE: usize = 512;

/// The listeners on this server, by campaign. A campaign that nobody listens to takes no room.
#[derive(Default)]
pub struct Hub {
    rooms: Mutex<HashMap<CampaignId, Vec<Listener>>>,
    next_listener: AtomicU64,
}

struct Listener {
    id: u64,
    audience: Audience,
    queue: mpsc::Sender<Delivery>,
}

#[derive(Clone)]
pub(super) struct Delivery {
    /// Of the log entry that it carries.
    pub seq: Option<i64>,
    pub message: Bytes,
}

pub(super) struct Subscription {
    hub: Arc<Hub>,
    campaign: CampaignId,
    id: u64,
    pub queue: mpsc::Receiver<Delivery>,
}

impl Hub {
    fn rooms(&self) -> MutexGuard<'_, HashMap<CampaignId, Vec<Listener>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn subscribe(self: &Arc<Self>, campaign: CampaignId, audience: Audience) -> Subscription {
        let (id, (sender, queue)) =
            (self.next_listener.fetch_add(1, Ordering::Relaxed), mpsc::channel(QUEUE));
        self.rooms().entry(campaign.clone()).or_default().push(Listener { id, audience, queue: sender });
        Subscription { hub: self.clone(), campaign, id, queue }
    }

    /// The store calls this after each commit, in the order of commits.
    pub fn announce(&self, campaign: &CampaignId, news: &[News]) {
        if let Some(listeners) = self.rooms().get_mut(campaign) {
            news.iter().for_each(|news| deliver(listeners, news));
        }
    }

    /// Ends every feed, so that the server can stop.
    pub fn close(&self) {
        self.rooms().clear();
    }
}

fn deliver(listeners: &mut Vec<Listener>, news: &News) {
    let mut written: Vec<(Audience, Option<Delivery>)> = Vec::new();
    listeners.retain(|listener| {
        let audience = shared_audience(news, &listener.audience);
        let place = written.iter().position(|(other, _)| *other == audience).unwrap_or_else(|| {
            written.push((audience.clone(), delivery(news, &audience)));
            written.len() - 1
        });
        let Some(delivery) = &written[place].1 else { return true };
        let is_farewell = matches!(news, News::SeatRevoked(_) | News::CampaignDeleted);
        listener.queue.try_send(delivery.clone()).is_ok() && !is_farewell
    });
}

/// Most players read what the whole table does, so their message is written once.
fn shared_audience(news: &News, audience: &Audience) -> Audience {
    let reads_their_own = match news {
        News::Entry(entry) => audience.is(entry.readings.personal.as_ref().map(|(seat, _)| seat)),
        News::Encounter(_, encounter) => encounter
            .in_order()
            .any(|(c, _)| c.sight() == Sight::Veiled && audience.sight_of(c) == Sight::Open),
        News::SeatRevoked(seat) => audience.is(Some(seat)),
        _ => false,
    };
    if audience.is_gm() || reads_their_own { audience.clone() } else { Audience::Table }
}

fn delivery(news: &News, audience: &Audience) -> Option<Delivery> {
    let message = match news {
        News::Entry(entry) => {
            let message = LiveMessage::Entry { entry: entry.readings.for_audience(audience)? }.encoded();
            return Some(Delivery { seq: Some(entry.seq), message });
        }
        News::Encounter(campaign, encounter) => encounter_message(encounter, campaign, audience)?,
        News::EncounterGone { id, for_gm, for_players } => {
            let is_told = if audience.is_gm() { *for_gm } else { *for_players };
            is_told.then_some(LiveMessage::EncounterGone { encounter_id: id })?
        }
        News::Changed { topic, for_players } => {
            (audience.is_gm() || *for_players).then_some(LiveMessage::Changed { topic: *topic })?
        }
        News::SeatRevoked(seat) => audience.is(Some(seat)).then_some(LiveMessage::Revoked)?,
        News::CampaignDeleted => LiveMessage::Revoked,
    };
    Some(Delivery { seq: None, message: message.encoded() })
}

fn encounter_message(
    encounter: &Encounter,
    campaign: &Campaign,
    audience: &Audience,
) -> Option<LiveMessage<'static>> {
    Some(LiveMessage::Encounter { encounter: Box::new(encounter_view(encounter, campaign, audience)?) })
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut rooms = self.hub.rooms();
        if let Some(listeners) = rooms.get_mut(&self.campaign) {
            listeners.retain(|listener| listener.id != self.id);
            if listeners.is_empty() {
                rooms.remove(&self.campaign);
            }
        }
    }
}
