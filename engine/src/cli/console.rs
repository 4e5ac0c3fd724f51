//! Shows a run's events: as they come on a terminal, or as one JSON object at the end.

use std::io::{IsTerminal, Result, Write};
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::ProgressBar;
use ndlab::session::{Event, Finding, Profile, Progress, Severity};
use serde_json::{Value, json};

/// Shorter runs show no spinner.
const PATIENCE_SECONDS: f64 = 2.0;

/// The codes that need more than their message to be understood. Their findings name their page.
const EXPLAINED: [&str; 6] =
    ["data-race", "barrier-divergence", "uninitialized-read", "out-of-bounds", "missing-wait", "peer-access"];

pub struct Console {
    json: bool,
    device: String,
    /// Kept only for the JSON report.
    stdout: String,
    stderr: String,
    diagnostics: Vec<Value>,
    profiles: Option<Vec<Profile>>,
    erred: bool,
    spinner: Option<ProgressBar>,
    /// A spinner would overwrite a line that the program has not ended.
    mid_line: bool,
}

impl Console {
    pub fn new(json: bool) -> Self {
        let (device, stdout, stderr) = Default::default();
        Self {
            json,
            device,
            stdout,
            stderr,
            diagnostics: Vec::new(),
            profiles: None,
            erred: false,
            spinner: None,
            mid_line: false,
        }
    }

    pub fn show(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Started { device } => self.device = device,
            Event::Output(text) if self.json => self.stdout.push_str(&text),
            Event::Output(text) => {
                self.hide_spinner();
                self.mid_line = !text.ends_with('\n');
                let mut out = std::io::stdout().lock();
                out.write_all(text.as_bytes())?;
                out.flush()?;
            }
            Event::ErrorOutput(text) if self.json => self.stderr.push_str(&text),
            Event::ErrorOutput(text) => {
                self.hide_spinner();
                std::io::stderr().write_all(text.as_bytes())?;
            }
            Event::Found(finding) => {
                self.erred |= finding.severity == Severity::Error;
                if self.json {
                    self.diagnostics.push(as_json(&finding));
                } else {
                    self.hide_spinner();
                    show_finding(&finding)?;
                }
            }
            Event::Profiles(profiles) if self.json => self.profiles = Some(profiles),
            Event::Profiles(profiles) => {
                self.hide_spinner();
                let mut out = std::io::stderr().lock();
                if profiles.is_empty() {
                    writeln!(out, "there is no profile, because no kernel ran on the simulator")?;
                }
                profiles.iter().try_for_each(|profile| writeln!(out, "{}\n", crate::profile::table(profile)))?;
            }
            Event::Figures(figures) if !figures.is_empty() && !self.json => {
                self.hide_spinner();
                writeln!(
                    std::io::stderr(),
                    "note: a terminal shows no figures; write one with `plt.savefig(\"figure.png\")`"
                )?;
            }
            Event::Progress(progress) => self.spin(&progress),
            _ => {}
        }
        Ok(())
    }

    /// Reports an error that the command met, not the engine.
    pub fn fail(&mut self, code: &str, message: &str) -> Result<()> {
        self.erred = true;
        self.hide_spinner();
        if self.json {
            self.diagnostics
                .push(json!({ "severity": "error", "code": code, "message": message, "line": 1, "column": 1 }));
            Ok(())
        } else {
            writeln!(std::io::stderr(), "error[{code}]: {message}")
        }
    }

    /// Returns the exit status.
    pub fn finish(&mut self) -> Result<u8> {
        self.hide_spinner();
        if self.json {
            let mut report = json!({ "device": self.device, "stdout": self.stdout, "stderr": self.stderr, "diagnostics": self.diagnostics });
            if let Some(profiles) = &self.profiles {
                report["profiles"] = json!(profiles);
            }
            writeln!(std::io::stdout(), "{report}")?;
        }
        Ok(self.erred.into())
    }

    fn spin(&mut self, progress: &Progress) {
        if self.json || self.mid_line || progress.seconds < PATIENCE_SECONDS {
            return;
        }
        let spinner = self.spinner.get_or_insert_with(|| {
            let spinner = ProgressBar::new_spinner();
            spinner.enable_steady_tick(Duration::from_millis(100));
            spinner
        });
        spinner.set_message(format!("{:.0} s, {} launches", progress.seconds, progress.launches));
    }

    fn hide_spinner(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}

pub fn show_finding(finding: &Finding) -> Result<()> {
    let mut out = std::io::stderr().lock();
    let coloured = out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let (title, rest) = finding.rendered.split_once('\n').unwrap_or((&finding.rendered, ""));
    let colour = match finding.severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Cyan,
    };
    let style = if coloured { colour.on_default().bold() } else { Style::new() };
    writeln!(out, "{style}{title}{style:#}\n{rest}")?;
    if EXPLAINED.contains(&&*finding.code) {
        writeln!(out, "For a wrong and a right example, see docs/codes/{}.md.", finding.code)?;
    }
    writeln!(out)
}

/// A finding with no place is given the start of the file, so that `line` and `column` are always numbers.
fn as_json(finding: &Finding) -> Value {
    let (line, column) = finding.place.map_or((1, 1), |place| (place.line, place.column));
    let labels = finding.labels.iter();
    let labels =
        labels.map(|label| json!({ "message": label.message, "line": label.place.line, "column": label.place.column }));
    json!({
        "severity": finding.severity,
        "code": finding.code,
        "message": finding.message,
        "line": line,
        "column": column,
        "labels": labels.collect::<Vec<_>>(),
        "help": finding.help,
        "notes": finding.notes,
    })
}
