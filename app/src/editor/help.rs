//! What the engine knows of the text, in the editor's terms: underlines, types and names.

use ndlab::session::{Analysis, CompletionKind, Event, Finding, Request, Severity};

use super::facade::{Hover, Name, Names, Underline};
use crate::state::Playground;

pub fn underlines(findings: Vec<Finding>) -> Vec<Underline> {
    let mut underlines = Vec::new();
    for finding in findings {
        let severity = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "info",
        };
        let elsewhere = finding.labels.into_iter().filter(|label| Some(label.place) != finding.place);
        underlines.extend(elsewhere.map(|label| {
            let (from, to) = (label.place.from, label.place.to);
            Underline { from, to, severity: "info", message: label.message, help: Some(finding.message.clone()) }
        }));
        if let Some(place) = finding.place {
            let (message, help) = (finding.message, finding.help);
            underlines.push(Underline { from: place.from, to: place.to, severity, message, help });
        }
    }
    underlines
}

pub fn hovers(analysis: &Analysis) -> Vec<Hover> {
    let types = analysis.types.iter();
    types.map(|hover| Hover { from: hover.place.from, to: hover.place.to, text: hover.text.clone() }).collect()
}

pub async fn complete(playground: Playground, offset: u32) -> Option<Names> {
    let request = Request::Complete { revision: 0, document: playground.documents.current(), offset };
    let Ok(Event::Completions { from, completions, .. }) = playground.engine.ask(request).await else { return None };
    let names = completions.into_iter().map(|completion| Name {
        kind: match completion.kind {
            CompletionKind::Module => "namespace",
            CompletionKind::Function => "function",
            _ => "constant",
        },
        name: completion.name,
        signature: completion.signature,
        doc: completion.doc,
    });
    Some(Names { from, names: names.collect() })
}
