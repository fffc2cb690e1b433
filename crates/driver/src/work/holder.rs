//! The driver's hold on one item.

use loopback_core::{
    item::{Item, Progress},
    vocabulary::Step,
    workflow::{Actor, Change},
};
use loopback_store::Store;

use crate::{Result, rounds::Rounds};

pub struct Holder<'a> {
    pub store: &'a Store,
    pub actor: &'a Actor,
    pub id: &'a str,
}

impl Holder<'_> {
    /// Makes all the changes, or none if the item has been taken away.
    pub async fn change(&self, changes: Vec<Change>) -> Result<Option<Item>> {
        Ok(self.store.change_while_held(self.id.to_owned(), self.actor.clone(), changes).await?)
    }

    pub async fn show(&self, step: Step, rounds: &Rounds<'_>) -> Result<Option<Item>> {
        let progress = Progress { step, round: rounds.memory.round, max_rounds: rounds.budget.rounds };
        self.change(vec![Change::Progress(progress)]).await
    }

    /// Ends when a person has stopped the work, closed the item or given it to another.
    pub async fn lost(&self) -> Result<()> {
        let mut changes = self.store.subscribe();
        while self.store.brief(self.id.to_owned()).await?.is_in_hands_of(self.actor) {
            changes.changed().await?;
        }
        Ok(())
    }
}
