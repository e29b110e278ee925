//! For whoever runs the server: letting someone back in.

use super::links::new_link;
use crate::campaigns::CampaignSummary;
use crate::ports::{Link, User};
use crate::{App, Error, Result};

impl App {
    pub async fn users(&self) -> Result<Vec<(User, Vec<CampaignSummary>)>> {
        let (mut records, mut users) = (self.store.reader().await?, Vec::new());
        for user in records.users().await? {
            let campaigns = records.campaigns_of(&user.id).await?;
            users.push((user, campaigns));
        }
        Ok(users)
    }

    /// The code of a one-time sign-in link, for a user name or a guest's id.
    pub async fn recovery_link(&self, who: String) -> Result<String> {
        let made = self.transact(None, move |mut records| {
            Box::pin(async move {
                let named = records.user_named(who.trim()).await?.map(|(user, _)| user);
                let user = named.or(records.user(&who.into()).await?).ok_or(Error::NotFound("user"))?;
                Ok((new_link(&mut *records, Link::Account(user.id)).await?, Vec::new()))
            })
        });
        made.await
    }
}
