//! Files that a person brings, and those that programs write. Programs open in the editor; data waits for a run.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::Request;
use web_sys::File;

use super::{Panel, Playground};
use crate::bridge::{Engine, reading};
use crate::browser::files::{read, read_as_png, read_text};
use crate::loading::split_name;
use crate::persist::link::MAX_DOCUMENT_BYTES;
use crate::wording;

/// The page and the worker each hold a copy, and each has 4 GiB at most.
const MAX_DATA_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub struct DataFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub is_written: bool,
}

/// The page keeps the bytes, so that they outlive a worker.
#[derive(Clone, Copy)]
pub struct Files {
    pub all: RwSignal<Vec<DataFile>>,
}

impl DataFile {
    fn offer(&self, engine: Engine) {
        engine.tell(Request::PutFile { name: self.name.clone(), bytes: self.bytes.to_vec() });
    }
}

fn within(limit: usize, size: f64) -> Result<(), String> {
    if size <= limit as f64 { Ok(()) } else { Err(format!("it is over the limit of {}", wording::bytes(limit as u64))) }
}

impl Files {
    pub fn new() -> Self {
        Self { all: RwSignal::default() }
    }

    pub(super) fn offer_all(self, engine: Engine) {
        self.all.read_untracked().iter().for_each(|file| file.offer(engine));
    }

    pub(super) fn keep_written(self, name: String, bytes: Vec<u8>) {
        self.keep(DataFile { name, bytes: bytes.into(), is_written: true });
    }

    fn keep(self, file: DataFile) {
        let mut all = self.all.write();
        all.retain(|other| other.name != file.name);
        all.push(file);
    }
}

impl Playground {
    pub fn take_files(self, files: Vec<File>) {
        spawn_local(async move {
            self.notices.dismiss();
            for file in files {
                if let Err(reason) = self.take_file(&file).await {
                    self.notices.error(format!("{} could not be opened: {reason}", file.name()));
                }
            }
        });
    }

    pub fn remove_file(self, name: String) {
        self.files.all.write().retain(|file| file.name != name);
        self.engine.tell(Request::RemoveFile { name });
    }

    async fn take_file(self, file: &File) -> Result<(), String> {
        within(MAX_DATA_BYTES, file.size())?;
        let name = file.name();
        let (stem, extension) = split_name(&name);
        match extension.as_str() {
            "py" | "cl" => self.take_program(&format!("{stem}.{extension}"), &read_text(file).await?)?,
            "cu" => self.take_program(&format!("{stem}.cl"), &read_text(file).await?)?,
            "md" => self.show_lesson(self.course.keep(read_text(file).await?).await?),
            "ipynb" => self.take_program(&format!("{stem}.py"), &reading::notebook(&read_text(file).await?).await?)?,
            _ if extension != "png" && file.type_().starts_with("image/") => {
                self.take_data(format!("{stem}.png"), read_as_png(file).await?);
                self.notices.note(format!("{name} was converted, and programs know it as {stem}.png."));
            }
            _ => self.take_data(name.clone(), read(file).await?),
        }
        Ok(())
    }

    fn take_program(self, name: &str, text: &str) -> Result<(), String> {
        within(MAX_DOCUMENT_BYTES, text.len() as f64)?;
        self.create_document(name, text);
        Ok(())
    }

    fn take_data(self, name: String, bytes: Vec<u8>) {
        let file = DataFile { name, bytes: bytes.into(), is_written: false };
        file.offer(self.engine);
        self.files.keep(file);
        self.checker.check_again();
        self.layout.offer(Panel::Files);
    }
}
