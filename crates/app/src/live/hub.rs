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
use crate::{Error, Result};

/// A listener with this many messages unread is dropped. It catches up from the log when it returns.
const QUEUE: usize = 512;
const MOST_FOR_ONE_SEAT: usize = 50;

/// The listeners on this server, by campaign. A campaign that nobody listens to takes no room.
#[derive(Default)]
pub struct Hub {
    rooms: Mutex<HashMap<CampaignId, Room>>,
    next_listener: AtomicU64,
}

struct Room {
    listeners: Vec<Listener>,
    /// Every entry up to here has been announced, or was older than the room.
    last_seq: i64,
}

struct Listener {
    id: u64,
    /// The hash of the token, or of the shared screen's code, that let it in.
    pass: String,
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
    fn rooms(&self) -> MutexGuard<'_, HashMap<CampaignId, Room>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `last_seq` is that of an entry which was read before this call.
    pub(super) fn subscribe(
        self: &Arc<Self>,
        campaign: CampaignId,
        audience: Audience,
        pass: String,
        last_seq: i64,
    ) -> Result<Subscription> {
        let (id, (sender, queue)) =
            (self.next_listener.fetch_add(1, Ordering::Relaxed), mpsc::channel(QUEUE));
        let mut rooms = self.rooms();
        let room = rooms.entry(campaign.clone()).or_insert(Room { listeners: Vec::new(), last_seq });
        if room.listeners.iter().filter(|listener| listener.audience == audience).count() >= MOST_FOR_ONE_SEAT
        {
            return Err(Error::Conflict {
                code: "limitExceeded",
                detail: "A seat or a shared screen can have at most 50 live connections.",
            });
        }
        room.listeners.push(Listener { id, pass, audience, queue: sender });
        Ok(Subscription { hub: self.clone(), campaign, id, queue })
    }

    /// The store calls this after each commit, in the order of commits. News of no campaign is for them all.
    pub fn announce(&self, campaign: Option<&CampaignId>, news: &[News]) {
        match campaign {
            _ if news.is_empty() => {}
            Some(campaign) => self.rooms().get_mut(campaign).into_iter().for_each(|room| room.hear(news)),
            None => self.rooms().values_mut().for_each(|room| room.hear(news)),
        }
    }

    pub fn has_listeners(&self, campaign: &CampaignId) -> bool {
        self.rooms().contains_key(campaign)
    }

    pub fn listener_count(&self) -> usize {
        self.rooms().values().map(|room| room.listeners.len()).sum()
    }

    pub(super) fn last_announced(&self, campaign: &CampaignId) -> Option<i64> {
        self.rooms().get(campaign).map(|room| room.last_seq)
    }

    /// Each campaign that is listened to, with its listeners' passes.
    pub(super) fn passes(&self) -> Vec<(CampaignId, Vec<String>)> {
        let passes = |room: &Room| room.listeners.iter().map(|listener| listener.pass.clone()).collect();
        self.rooms().iter().map(|(campaign, room)| (campaign.clone(), passes(room))).collect()
    }

    /// Ends every feed, so that the server can stop.
    pub fn close(&self) {
        self.rooms().clear();
    }
}

impl Room {
    fn hear(&mut self, news: &[News]) {
        for news in news {
            match news {
                News::Entry(entry) if entry.seq <= self.last_seq => continue,
                News::Entry(entry) => self.last_seq = entry.seq,
                _ => {}
            }
            deliver(&mut self.listeners, news);
        }
    }
}

fn deliver(listeners: &mut Vec<Listener>, news: &News) {
    let mut written: Vec<(Audience, Option<Delivery>)> = Vec::new();
    listeners.retain(|listener| {
        if matches!(news, News::SessionEnded(pass) if *pass != listener.pass) {
            return true;
        }
        let audience = shared_audience(news, &listener.audience);
        let place = written.iter().position(|(other, _)| *other == audience).unwrap_or_else(|| {
            written.push((audience.clone(), delivery(news, &audience)));
            written.len() - 1
        });
        let Some(delivery) = &written[place].1 else { return true };
        let is_farewell =
            matches!(news, News::SeatRevoked(_) | News::SessionEnded(_) | News::CampaignDeleted);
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
        News::SessionEnded(_) | News::CampaignDeleted => LiveMessage::Revoked,
        News::Interrupted => LiveMessage::Ready,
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
        if let Some(Room { listeners, .. }) = rooms.get_mut(&self.campaign) {
            listeners.retain(|listener| listener.id != self.id);
            if listeners.is_empty() {
                rooms.remove(&self.campaign);
            }
        }
    }
}
