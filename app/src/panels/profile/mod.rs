//! A launch's exact counts: in all, by line, and as pictures of one warp. It can be set against another.

mod warp;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{Counts, LineProfile, Profile};

use super::recorded::{LaunchPicker, with_launch};
use crate::state::{EditorCommand, Study, playground};
use crate::widgets::{Button, Select, aria};
use crate::wording::{counted, grouped, rounded};

/// Something that is counted. It is `None` where it does not apply.
struct Measure {
    name: &'static str,
    meaning: &'static str,
    value: fn(&Counts) -> Option<f64>,
    form: Form,
    is_poor: fn(&Counts) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Grows with the launch; less is better.
    Total,
    /// Less is better.
    Cost,
    /// More is better.
    Yield,
    Share,
}

fn any(count: u64) -> Option<f64> {
    (count > 0).then_some(count as f64)
}

const fn total(name: &'static str, meaning: &'static str, value: fn(&Counts) -> Option<f64>) -> Measure {
    Measure { name, meaning, value, form: Form::Total, is_poor: |_| false }
}

const MEASURES: [Measure; 11] = [
    total("Global reads", "Elements read from global memory", |counts| any(counts.global_reads)),
    total("Global writes", "Elements written to global memory", |counts| any(counts.global_writes)),
    Measure {
        name: "Segments a request",
        meaning: "The 32-byte segments that one access by a warp touches. Neighbouring 4-byte elements need 4.",
        value: Counts::segments_per_request,
        form: Form::Cost,
        is_poor: Counts::is_uncoalesced,
    },
    total("Local reads", "Elements read from local (shared) memory", |counts| any(counts.local_reads)),
    total("Local writes", "Elements written to local (shared) memory", |counts| any(counts.local_writes)),
    Measure {
        is_poor: |counts| counts.bank_conflicts > 0,
        ..total("Bank conflicts", "Further passes, because lanes want different words of one bank", |counts| {
            (counts.local_requests > 0).then_some(counts.bank_conflicts as f64)
        })
    },
    total("Atomics", "Atomic updates", |counts| any(counts.atomics)),
    Measure {
        is_poor: |counts| 2 * counts.collisions > counts.atomics,
        ..total("Atomic collisions", "Atomics that wait for another lane of their warp at the same cell", |counts| {
            (counts.atomics > 0).then_some(counts.collisions as f64)
        })
    },
    total("Divergent branches", "Branches at which a warp's lanes went different ways", |counts| {
        any(counts.divergent_branches)
    }),
    Measure {
        name: "Active lanes",
        meaning: "The share of a warp's 32 lanes that take part",
        value: Counts::active_share,
        form: Form::Share,
        is_poor: |_| false,
    },
    Measure {
        name: "Flops a byte",
        meaning: "Floating-point operations for each byte of global memory",
        value: |counts| counts.operations_per_byte().filter(|_| counts.float_operations > 0),
        form: Form::Yield,
        is_poor: |_| false,
    },
];

impl Form {
    fn write(self, value: f64) -> String {
        match self {
            Form::Total => grouped(value.round() as u64),
            Form::Cost | Form::Yield => rounded((value * 100.0).round() / 100.0),
            Form::Share => format!("{:.0}%", 100.0 * value),
        }
    }
}

#[component]
pub fn ProfileView() -> impl IntoView {
    with_launch("to count its memory traffic line by line", || Report().into_any())
}

/// All that the current profile can be compared with, by name.
fn rivals(study: Study, current: u32) -> Vec<(String, Profile)> {
    let (profiles, launches) = (study.profiles.read(), study.launches.read());
    let same_run = profiles.iter().filter(|(launch, _)| **launch != current).filter_map(|(&launch, profile)| {
        Some((format!("{}, launch {}", profile.kernel, launches.get(launch as usize)?.ordinal), profile.clone()))
    });
    let earlier = study
        .earlier_profiles
        .get()
        .into_iter()
        .map(|(run, profile)| (format!("{} in run {run}", profile.kernel), profile));
    same_run.chain(earlier).collect()
}

#[component]
fn Report() -> impl IntoView {
    let playground = playground();
    let study = playground.study;
    let launch = Memo::new(move |_| study.moment.get().launch);
    let profile = Memo::new(move |_| study.profiles.read().get(&launch.get()).cloned());
    Effect::new(move || {
        if profile.read().is_none() {
            spawn_local(playground.profile(launch.get(), false));
        }
    });
    let rivals = Memo::new(move |_| rivals(study, launch.get()));
    // Until a person chooses, the same kernel before its last change.
    let choice = RwSignal::new(None::<String>);
    let rival = Memo::new(move |_| {
        let is_wanted = |(name, rival): &(String, Profile)| match (choice.get(), profile.get()) {
            (Some(choice), _) => choice == *name,
            (None, own) => {
                name.contains(" in run ")
                    && own.is_some_and(|own| own.kernel == rival.kernel && own.total != rival.total)
            }
        };
        rivals.get().into_iter().find(is_wanted)
    });
    let options = Signal::derive(move || {
        let named = rivals.get().into_iter().map(|(name, _)| (name.clone(), format!("Against {name}")));
        [(String::new(), "Compare with…".to_owned())].into_iter().chain(named).collect::<Vec<_>>()
    });
    let value = Signal::derive(move || rival.get().map(|(name, _)| name).unwrap_or_default());
    let body = move || {
        let (profile, rival) = (profile.get()?, rival.get().map(|(_, rival)| rival));
        let in_full = move || spawn_local(playground.profile(launch.get_untracked(), true));
        let sample = (profile.counted_groups < profile.groups).then(|| {
            let text = format!(
                "A sample: {} of {}. ",
                grouped(profile.counted_groups),
                counted(profile.groups, "group", "groups")
            );
            view! { <p class="step-status">{text}<Button label="Count them all" class="link" action=in_full /></p> }
        });
        let tiles = MEASURES.iter().filter_map(|measure| tile(measure, &profile, rival.as_ref())).collect_view();
        Some(view! { {sample} <dl class="tiles" aria-label="Totals">{tiles}</dl> {untrack(|| lines(study, profile))} })
    };
    view! {
        <div class="bar">
            <LaunchPicker />
            <Select label="Compare with" options value chosen=move |name| choice.set(Some(name)) />
        </div>
        {body}
    }
}

/// A sample's totals are scaled to the whole launch.
fn estimate(measure: &Measure, profile: &Profile) -> Option<f64> {
    let share =
        if measure.form == Form::Total { profile.counted_groups.max(1) as f64 / profile.groups as f64 } else { 1.0 };
    (measure.value)(&profile.total).map(|value| value / share)
}

fn tile(measure: &'static Measure, profile: &Profile, rival: Option<&Profile>) -> Option<AnyView> {
    let (own, other) = (estimate(measure, profile), rival.and_then(|rival| estimate(measure, rival)));
    own.or(other)?;
    let (own, other, form) = (own.unwrap_or(0.0), other.unwrap_or(0.0), measure.form);
    let change = rival.map(|_| {
        let is_better = (own < other) == matches!(form, Form::Total | Form::Cost);
        let (class, text) = match form.write(own) == form.write(other) {
            true => ("", "the same".to_owned()),
            false => (
                if is_better { "better" } else { "worse" },
                format!("{} from {}", if own < other { '↓' } else { '↑' }, form.write(other)),
            ),
        };
        view! { <dd class=format!("change {class}")>{text}</dd> }
    });
    let about = if form == Form::Total && profile.counted_groups < profile.groups { "≈ " } else { "" };
    let view = view! {
        <div title=measure.meaning>
            <dt>{measure.name}</dt>
            <dd class:poor=(measure.is_poor)(&profile.total)>{format!("{about}{}", form.write(own))}</dd>
            {change}
        </div>
    };
    Some(view.into_any())
}

fn lines(study: Study, profile: Profile) -> AnyView {
    let playground = playground();
    let waste = |line: &&LineProfile| {
        let counts = line.counts;
        (counts.segments - counts.least_segments + counts.bank_conflicts, counts.requests + counts.local_requests)
    };
    let worst = profile.lines.iter().max_by_key(waste).map(|line| line.line);
    let chosen = Memo::new(move |_| study.profiled_line.get().or(worst));
    let shown =
        || MEASURES.iter().filter(|measure| measure.form != Form::Yield && (measure.value)(&profile.total).is_some());
    let row = |line: &LineProfile| {
        let cell = |measure: &Measure| {
            let text = (measure.value)(&line.counts).map(|value| measure.form.write(value));
            view! { <td class="number" class:poor=(measure.is_poor)(&line.counts)>{text}</td> }
        };
        let number = line.line;
        let choose = move |_| {
            study.profiled_line.set(Some(number));
            playground.editor_command.set(Some(EditorCommand::Reveal(number)));
        };
        view! {
            <tr aria-current=move || aria(chosen.get() == Some(number)) on:click=choose>
                <th scope="row" title=line.text.clone()><button class="link">{number}</button><code>{line.text.clone()}</code></th>
                {shown().map(cell).collect_view()}
            </tr>
        }
    };
    let heading =
        |measure: &Measure| view! { <th scope="col" class="number" title=measure.meaning>{measure.name}</th> };
    let matters = |line: &&LineProfile| !line.accesses.is_empty() || line.counts.divergent_branches > 0;
    let (headings, rows) =
        (shown().map(heading).collect_view(), profile.lines.iter().filter(matters).map(row).collect_view());
    let pictures = move || {
        let line = profile.lines.iter().find(|line| Some(line.line) == chosen.get())?;
        Some(line.accesses.iter().map(|access| warp::picture(line.line, access)).collect_view())
    };
    view! {
        <div class="profile-lines">
            <table class="records" aria-label="Counts by line">
                <thead><tr><th scope="col">"Line"</th>{headings}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <div class="stack">{pictures}</div>
    }
    .into_any()
}
