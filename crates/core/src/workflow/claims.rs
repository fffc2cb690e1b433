//! Who holds an item, and for how long.

use std::time::Duration;

use super::{Actor, CLAIMED_BY, Change, Moment, Refusal};
use crate::{
    item::Item,
    time::Timestamp,
    vocabulary::{Status, VerifiedBy},
};

impl Item {
    /// When the claim runs out. Only claims on items in progress do.
    pub fn lease_end(&self, lease: Duration) -> Option<Timestamp> {
        (self.status == Status::InProgress && self.assignee_agent.is_some())
            .then(|| self.lease_expires_at.clone().unwrap_or_else(|| self.updated_at.plus(lease)))
    }

    /// A living process keeps its claim even if it missed a renewal, as after a laptop's sleep.
    pub fn has_lapsed(&self, moment: &Moment) -> bool {
        self.lease_end(moment.lease).is_some_and(|end| end <= moment.now)
            && !self.holder_process.as_deref().is_some_and(moment.is_alive)
    }

    pub(super) fn is_held_by(&self, actor: &Actor, moment: &Moment) -> bool {
        self.assignee_agent.as_ref() == Some(&actor.name)
            && (self.holder_process == actor.process
                || !self.holder_process.as_deref().is_some_and(moment.is_alive))
    }

    /// Whether this very process may go on with it. Its agent may have set a status meanwhile; a person's ends the work.
    pub fn is_in_hands_of(&self, actor: &Actor) -> bool {
        (self.assignee_agent.as_ref(), &self.holder_process) == (Some(&actor.name), &actor.process)
            && self.trusted
            && self.status != Status::Wontfix
            && self.verified_by != Some(VerifiedBy::Person)
    }

    pub(super) fn given_up_after(&self, change: &Change, actor: &Actor) -> Option<String> {
        match change {
            Change::Release { note: Some(_) } | Change::Abandon { note: Some(_) } => Some(actor.name.clone()),
            Change::Stop => self.assignee_agent.clone(),
            // Its own parting words are nothing new to it.
            Change::Comment(_) | Change::Replayed(_) => {
                self.given_up_by.clone().filter(|name| *name == actor.name)
            }
            _ => None,
        }
    }

    pub(super) fn stop(&mut self) -> Result<String, Refusal> {
        let Some(holder) = self.assignee_agent.clone().filter(|_| self.status == Status::InProgress) else {
            return Err(Refusal::NotNow(format!(
                "{} is {}, and nobody is working on it",
                self.id, self.status
            )));
        };
        self.set_status(Status::Open);
        Ok(format!("Stopped {holder}."))
    }

    fn refuse_if_held_by_another(&self, actor: &Actor, moment: &Moment) -> Result<(), Refusal> {
        match &self.assignee_agent {
            Some(holder)
                if !self.status.is_waiting()
                    && !self.is_held_by(actor, moment)
                    && !self.has_lapsed(moment) =>
            {
                let (id, status, is_namesake) = (self.id.clone(), self.status, *holder == actor.name);
                Err(Refusal::Held { id, status, holder: holder.clone(), is_namesake })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn claim(
        &mut self,
        force: bool,
        actor: &Actor,
        moment: &Moment,
    ) -> Result<Option<String>, Refusal> {
        if !force {
            self.refuse_if_held_by_another(actor, moment)?;
        }
        let entry = match self.assignee_agent.as_ref().filter(|_| !self.status.is_waiting()) {
            None => Some(format!("{CLAIMED_BY} {}.", actor.name)),
            Some(_) if self.is_held_by(actor, moment) => None,
            Some(holder) if self.has_lapsed(moment) => {
                Some(format!("{CLAIMED_BY} {}, after the lease of {holder} lapsed.", actor.name))
            }
            Some(holder) => Some(format!("{CLAIMED_BY} {}, by force from {holder}.", actor.name)),
        };
        self.assignee_agent = Some(actor.name.clone());
        self.holder_process.clone_from(&actor.process);
        if self.status.is_waiting() {
            self.status = Status::InProgress;
        }
        Ok(entry)
    }

    pub(super) fn release(&mut self, actor: &Actor, moment: &Moment) -> Result<String, Refusal> {
        self.refuse_if_held_by_another(actor, moment)?;
        if self.assignee_agent.take().is_none() {
            return Err(Refusal::NotHeld { id: self.id.clone(), status: self.status });
        }
        self.holder_process = None;
        if self.status == Status::InProgress {
            self.status = Status::Open;
        }
        Ok(format!("Released by {}.", actor.name))
    }
}
