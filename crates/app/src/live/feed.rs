use bytes::Bytes;
use rollwright_domain::ids::CampaignId;

use super::LiveMessage;
use super::hub::{Delivery, Subscription};
use crate::ports::Thing;
use crate::{Caller, Result};

const LONGEST_BACKLOG: i64 = 1000;

/// One listener's messages: first what it missed, then each new one, exactly once and in order.
pub struct Feed {
    /// Newest first.
    backlog: Vec<Bytes>,
    /// Entries up to here are in the backlog, or weren't asked for.
    caught_up_to: i64,
    subscription: Subscription,
}

impl Caller {
    /// Without `after`, only new entries are sent.
    pub async fn listen(&self, campaign: CampaignId, after: Option<i64>) -> Result<Feed> {
        let (audience, last_seq) = self
            .read(Thing::Campaign(campaign.clone()))
            .await
            .map(|scope| (scope.seat.audience(), scope.last_seq))?;
        // Subscribing before reading leaves no moment in which an entry, or a removal, could be missed.
        let subscription =
            self.app.hub.subscribe(campaign.clone(), audience.clone(), self.token_hash.clone(), last_seq)?;
        let mut scope = self.read(Thing::Campaign(campaign.clone())).await?;
        let after = after.unwrap_or(scope.last_seq);
        let range = after.saturating_add(1)..scope.last_seq + 1;
        let missed = scope.records.readings(&campaign, &audience, range, LONGEST_BACKLOG + 1).await?;
        let mut backlog = vec![LiveMessage::Ready.encoded()];
        // A listener who is ahead of the log has seen entries that a restored backup lacks.
        if missed.len() as i64 > LONGEST_BACKLOG || after > scope.last_seq {
            backlog.push(LiveMessage::Reload.encoded());
        } else {
            backlog.extend(missed.iter().map(|(_, entry)| LiveMessage::Entry { entry }.encoded()));
        }
        Ok(Feed { backlog, caught_up_to: scope.last_seq, subscription })
    }
}

impl Feed {
    /// `None` once the listener has been dropped. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Option<Bytes> {
        loop {
            if let Some(message) = self.ready() {
                return Some(message);
            }
            let delivery = self.subscription.queue.recv().await?;
            if self.is_new(&delivery) {
                return Some(delivery.message);
            }
        }
    }

    /// The next message, if one is waiting.
    pub fn ready(&mut self) -> Option<Bytes> {
        if let Some(message) = self.backlog.pop() {
            return Some(message);
        }
        self.backlog.shrink_to_fit();
        loop {
            let delivery = self.subscription.queue.try_recv().ok()?;
            if self.is_new(&delivery) {
                return Some(delivery.message);
            }
        }
    }

    fn is_new(&self, delivery: &Delivery) -> bool {
        delivery.seq.is_none_or(|seq| seq > self.caught_up_to)
    }
}
