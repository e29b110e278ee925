use bytes::Bytes;
use rollwright_domain::campaign::Audience;
use rollwright_domain::ids::CampaignId;

use super::LiveMessage;
use super::hub::{Delivery, Subscription};
use crate::ports::Thing;
use crate::{App, Caller, Result};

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
    pub async fn listen(&self, campaign: CampaignId, after: Option<i64>) -> Result<Feed> {
        let admit = || async {
            let scope = self.read(Thing::Campaign(campaign.clone())).await?;
            Ok((campaign.clone(), scope.seat.audience(), scope.last_seq))
        };
        self.app.feed(self.token_hash.clone(), after, admit).await
    }
}

impl App {
    /// `admit` checks the listener's access, and gives its campaign, its audience and the log's last `seq`.
    /// Without `after`, only new entries are sent.
    pub(crate) async fn feed<F>(
        &self,
        pass: String,
        after: Option<i64>,
        admit: impl Fn() -> F,
    ) -> Result<Feed>
    where
        F: Future<Output = Result<(CampaignId, Audience, i64)>>,
    {
        let (campaign, audience, last_seq) = admit().await?;
        let subscription = self.hub.subscribe(campaign, audience, pass, last_seq)?;
        // Looking again after subscribing leaves no moment in which an entry, or a removal, could be missed.
        let (campaign, audience, last_seq) = admit().await?;
        let after = after.unwrap_or(last_seq);
        let range = after.saturating_add(1)..last_seq + 1;
        let missed =
            self.store.reader().await?.readings(&campaign, &audience, range, LONGEST_BACKLOG + 1).await?;
        let mut backlog = vec![LiveMessage::Ready.encoded()];
        // A listener who is ahead of the log has seen entries that a restored backup lacks.
        if missed.len() as i64 > LONGEST_BACKLOG || after > last_seq {
            backlog.push(LiveMessage::Reload.encoded());
        } else {
            backlog.extend(missed.iter().map(|(_, entry)| LiveMessage::Entry { entry }.encoded()));
        }
        Ok(Feed { backlog, caught_up_to: last_seq, subscription })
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
