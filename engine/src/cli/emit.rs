//! `ndlab emit`.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use ndlab::session::{Event, Request, Target};

use crate::Failure;
use crate::console::show_finding;
use crate::program::Program;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// The kernel's name; the default is the first one launched
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// The form of the code
    #[arg(long, value_enum, default_value = "wgsl")]
    to: Form,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Wgsl,
    Spirv,
    Ir,
}

pub fn emit(arguments: Arguments) -> Result<ExitCode, Failure> {
    let target = match arguments.to {
        Form::Wgsl => Target::Wgsl,
        Form::Spirv => Target::Spirv,
        Form::Ir => Target::Ir,
    };
    if target == Target::Spirv && std::io::stdout().is_terminal() {
        return Err(Failure::Usage("SPIR-V is binary; send it to a file with `> kernel.spv`".to_owned()));
    }
    let (mut session, document, options) = arguments.program.open()?;
    let request = Request::EmitFirst { document, options, kernel: arguments.kernel, target };
    let mut status = ExitCode::FAILURE;
    for event in pollster::block_on(session.ask(request)) {
        match event {
            Event::Found(finding) => show_finding(&finding)?,
            Event::Refused(reason) => return Err(Failure::Other(reason)),
            Event::Emitted(emitted) => {
                std::io::stdout().write_all(&emitted.code)?;
                status = ExitCode::SUCCESS;
            }
            _ => {}
        }
    }
    Ok(status)
}
