//! What the page shows of a failure that its requests and its console no longer do.

use loopback_core::text::quoted;

use super::{Case, Findings};
use crate::{matching::is_apology, run::Reaction};

pub fn judge(case: &Case, found: &mut Findings) {
    let Case { plan, run, .. } = case;
    for (index, reaction) in &run.odd_reactions {
        let step = format!("step {} ({})", index + 1, plan.actions[*index]);
        found.doubts.push(match reaction {
            Reaction::Nothing => format!("After {step} nothing happens at all."),
            Reaction::Blank => format!("After {step} the page is blank."),
            Reaction::Says(text) => format!("After {step} the page says {}", quoted(text)),
        });
    }
    let then = plan.pinned["element"]["text"].as_str().filter(|text| is_apology(text));
    if let Some(text) =
        then.filter(|_| case.is_pinned_text_unchanged() && case.has_symptoms() && !plan.has_pinned_control())
    {
        found.doubts.push(format!("The pinned element still reads {}", quoted(text)));
    }
}
