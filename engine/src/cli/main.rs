//! The `ndlab` command: arguments in, a session's events out.
//!
//! It must know nothing of the engine but `ndlab::session`.

mod console;
mod devices;
mod emit;
mod folder;
mod grade;
mod profile;
mod program;
mod run;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Runs Numba CUDA, numba-dpex and Reikna programs on a GPU, or on a simulator that finds races.
#[derive(Parser)]
#[command(name = "ndlab", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program
    Run(run::Arguments),
    /// List the devices that programs can run on
    Devices(devices::Arguments),
    /// Print the code that a kernel compiles to
    Emit(emit::Arguments),
    /// Mark programs against a lesson
    Grade(grade::Arguments),
    /// The child process of `grade`
    #[command(hide = true)]
    Mark,
}

/// Why the command could not do as asked. Faults of the program itself are findings, not these.
enum Failure {
    Usage(String),
    Other(String),
    /// The reader of the output has gone, as `head` does.
    Unheard,
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe { Self::Unheard } else { Self::Other(error.to_string()) }
    }
}

/// wgpu tells of a lost GPU by a panic, which the engine catches and reports as a finding.
fn hush_lost_devices() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(|text| text.starts_with("Error in Device::poll")) {
            usual(panic);
        }
    }));
}

fn main() -> ExitCode {
    hush_lost_devices();
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::run(arguments),
        Command::Devices(arguments) => devices::list(&arguments),
        Command::Emit(arguments) => emit::emit(arguments),
        Command::Grade(arguments) => grade::grade(&arguments),
        Command::Mark => grade::serve(),
    };
    result.unwrap_or_else(|failure| {
        let (message, status) = match failure {
            Failure::Usage(message) => (message, 2),
            Failure::Other(message) => (message, 1),
            Failure::Unheard => return ExitCode::FAILURE,
        };
        // With stderr closed there is nobody left to tell.
        let _ = writeln!(std::io::stderr(), "error: {message}");
        ExitCode::from(status)
    })
}
