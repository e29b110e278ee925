//! Every query, in SQL that both databases take.

mod bestiary;
mod campaigns;
mod encounters;
mod log;
mod people;
mod requests;
mod seats;
mod sheets;
mod steps;
mod upkeep;

use rollwright_app::ports::{Records, StoreResult};

use crate::connection::{Argument, Connection, Row};

pub(crate) struct Sql<'c>(Box<dyn Connection + 'c>);

impl<'c> Sql<'c> {
    pub fn on(connection: impl Connection + 'c) -> Box<dyn Records + 'c> {
        Box::new(Self(Box::new(connection)))
    }

    async fn write(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<()> {
        self.0.execute(sql, arguments).await.map(drop)
    }

    async fn all<T>(
        &mut self,
        sql: &'static str,
        arguments: &[Argument<'_>],
        read: impl Fn(&Row) -> StoreResult<T>,
    ) -> StoreResult<Vec<T>> {
        self.0.fetch(sql, arguments).await?.iter().map(read).collect()
    }

    async fn one<T>(
        &mut self,
        sql: &'static str,
        arguments: &[Argument<'_>],
        read: impl Fn(&Row) -> StoreResult<T>,
    ) -> StoreResult<Option<T>> {
        Ok(self.all(sql, arguments, read).await?.pop())
    }
}
