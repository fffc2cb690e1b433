//! Brings a pin and its exception together, whichever is filed first.

use loopback_core::{
    id,
    item::Item,
    joining::{Fit, LONGEST_REQUEST, Lead, Match, Sighting},
    vocabulary::JoinState,
};

use crate::{
    Result, feed, sightings,
    sql::{Connection, params},
};

/// How many pins an exception is offered to, of the trusted ones and again of the others.
const MAX_PINS: i64 = 100;

/// One lead of one item, as exceptions of one trust see it.
struct Slot<'a> {
    pin: &'a str,
    index: u64,
    lead: &'a Lead,
    is_trusted: bool,
}

/// Offers new items the exceptions that came before them.
pub fn look_back<'a>(
    connection: &dyn Connection,
    items: impl Iterator<Item = (&'a Item, &'a [Lead])>,
) -> Result<()> {
    let mut items = items.filter(|(_, leads)| !leads.is_empty()).peekable();
    if items.peek().is_none() || !sightings::has_any(connection)? {
        return Ok(());
    }
    items.try_for_each(|(item, leads)| follow_leads(connection, item, leads))
}

fn follow_leads(connection: &dyn Connection, item: &Item, leads: &[Lead]) -> Result<()> {
    for (index, lead) in (0..).zip(leads) {
        for is_trusted in [true, false] {
            let candidates = sightings::candidates(connection, &item.report.project, lead, is_trusted)?;
            let offers = candidates.iter().filter_map(|sighting| lead.consider(sighting, leads));
            if let Some(best) = offers.reduce(Match::against) {
                Slot { pin: &item.id, index, lead, is_trusted }.fill(connection, &best)?;
            }
        }
    }
    Ok(())
}

/// Offers a new sighting to the items that came before it.
pub fn offer(
    connection: &dyn Connection,
    project: &str,
    sighting: &Sighting,
    is_trusted: bool,
) -> Result<()> {
    let sql = "SELECT id, leads_json FROM feedback
        WHERE project = ?1 AND trusted = ?2 AND created_at >= ?3 AND leads_json IS NOT NULL
        ORDER BY created_at DESC LIMIT ?4";
    let since = sighting.happened_at.minus(LONGEST_REQUEST);
    for are_pins_trusted in [true, false] {
        let pins = connection.all(sql, params![project, are_pins_trusted, &since, MAX_PINS], |row| {
            Ok((row.text()?, serde_json::from_str::<Vec<Lead>>(&row.borrowed_text()?)?))
        })?;
        for (pin, leads) in &pins {
            for (index, lead) in (0..).zip(leads) {
                if let Some(offer) = lead.consider(sighting, leads) {
                    Slot { pin, index, lead, is_trusted }.contest(connection, offer)?;
                }
            }
        }
    }
    Ok(())
}

impl Slot<'_> {
    fn contest(&self, connection: &dyn Connection, offer: Match) -> Result<()> {
        let sql = "SELECT state, event_key, error_id, fit, distance_ms FROM joins
            WHERE feedback_id = ?1 AND lead_index = ?2 AND trusted = ?3";
        let standing = connection.first(sql, params![self.pin, self.index, self.is_trusted], |row| {
            let state: JoinState = row.word()?;
            let (event_key, item_id, fit) = (row.text()?, row.text()?, Fit::from_stored(row.integer()?));
            let is_ambiguous = state == JoinState::Ambiguous;
            Ok((state, Match { event_key, item_id, fit, distance_ms: row.count()?, is_ambiguous }))
        })?;
        let Some((state, standing)) = standing else {
            self.fill(connection, &offer)?;
            return feed::note_change(connection, self.pin);
        };
        let is_persons_choice =
            state == JoinState::Dismissed || (state == JoinState::Joined && !self.is_trusted);
        let best = standing.clone().against(offer);
        let is_news = (best.fit, best.is_ambiguous) != (standing.fit, standing.is_ambiguous)
            || (best.item_id != standing.item_id && !best.is_ambiguous);
        // A nearer repeat is taken quietly, but not from under the eyes of a person who is reading a held one.
        if is_persons_choice || best == standing || !(is_news || state == JoinState::Joined) {
            return Ok(());
        }
        if best.is_ambiguous {
            let sql = "UPDATE joins SET state = 'ambiguous' WHERE feedback_id = ?1 AND lead_index = ?2 AND trusted = ?3";
            connection.execute(sql, params![self.pin, self.index, self.is_trusted])?;
        } else {
            self.fill(connection, &best)?;
        }
        if is_news { feed::note_change(connection, self.pin) } else { Ok(()) }
    }

    /// The join keeps its own copy of the stack, which outlives the sighting.
    fn fill(&self, connection: &dyn Connection, best: &Match) -> Result<()> {
        let sql = "SELECT sightings.exception_json, feedback.trusted FROM sightings
            JOIN feedback ON feedback.id = sightings.feedback_id WHERE event_key = ?1 AND sightings.trusted = ?2";
        let found = connection.first(sql, params![&best.event_key, self.is_trusted], |row| {
            Ok((row.optional_text()?, row.flag()?))
        })?;
        let Some((Some(exception), is_item_trusted)) = found else { return Ok(()) };
        let state = match (best.is_ambiguous, self.is_trusted) {
            (true, _) => JoinState::Ambiguous,
            (false, true) => JoinState::Joined,
            (false, false) => JoinState::Held,
        };
        let sql = "DELETE FROM joins WHERE feedback_id = ?1 AND lead_index = ?2 AND trusted = ?3";
        connection.execute(sql, params![self.pin, self.index, self.is_trusted])?;
        let sql = "INSERT INTO joins (feedback_id, lead_index, trusted, id, state, follows_item, error_id, event_key, fit,
            distance_ms, request, exception_json) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)";
        let values = params![
            self.pin,
            self.index,
            self.is_trusted,
            id::generate("join").0,
            state.as_str(),
            !is_item_trusted,
            &best.item_id,
            &best.event_key,
            best.fit as i64,
            best.distance_ms,
            self.lead.request(),
            exception
        ];
        connection.execute(sql, values).map(drop)
    }
}
