//! Reading back the status buffer and the timestamps, and giving each command what is its own.

use std::rc::Rc;
use std::time::Duration;

use super::batch::{Command, Unsettled};
use super::connection::{Connection, Mapping, TIMESTAMPS};
use crate::compile::{STATUS_BYTES, STATUS_HEADER_BYTES, read_status};
use crate::device::{Record, Report};
use crate::source::{Code, Diagnostic, Result};

/// A read-back that has been submitted.
pub(super) struct Settlement {
    unsettled: Unsettled,
    /// Holds the timestamps, then the status.
    staging: wgpu::Buffer,
    timestamp_bytes: usize,
    mapping: Mapping,
}

impl Connection {
    /// Waits for every command so far. The error is the first fault among them.
    pub async fn settle(&self) -> Result<()> {
        let settlement = self.begin_settling()?;
        self.end_settling(settlement).await
    }

    /// Submits the batch. Another read-back can be started before either is awaited, and share the round trip.
    pub fn begin_settling(&self) -> Result<Option<Settlement>> {
        let mut batch = self.batch.borrow_mut();
        let queries =
            self.timestamps.as_ref().map_or(0, |_| TIMESTAMPS.min(2 * batch.unsettled.stretches.len() as u32));
        let timestamp_bytes = u64::from(queries) * 8;
        let status_bytes = if batch.unsettled.prints { STATUS_BYTES } else { STATUS_HEADER_BYTES } as u64;
        if batch.unsettled.is_empty() {
            batch.submit(self);
            return Ok(None);
        }
        let staging = match self.health().and_then(|()| self.staging(timestamp_bytes + status_bytes)) {
            Ok(staging) => staging,
            Err(error) => {
                let unsettled = std::mem::take(&mut *batch).unsettled;
                self.abandon(unsettled);
                return Err(self.fail(error));
            }
        };
        let encoder = batch.encoder(self);
        if let Some(timestamps) = self.timestamps.as_ref().filter(|_| queries > 0) {
            encoder.resolve_query_set(&timestamps.queries, 0..queries, &timestamps.resolved, 0);
            encoder.copy_buffer_to_buffer(&timestamps.resolved, 0, &staging, 0, timestamp_bytes);
        }
        encoder.copy_buffer_to_buffer(&self.status, 0, &staging, timestamp_bytes, status_bytes);
        encoder.clear_buffer(&self.status, 0, Some(STATUS_HEADER_BYTES as u64));
        batch.submit(self);
        let mapping = self.start_mapping(&staging, timestamp_bytes + status_bytes);
        let unsettled = std::mem::take(&mut batch.unsettled);
        Ok(Some(Settlement { unsettled, staging, timestamp_bytes: timestamp_bytes as usize, mapping }))
    }

    pub async fn end_settling(&self, settlement: Option<Settlement>) -> Result<()> {
        let Some(Settlement { mut unsettled, staging, timestamp_bytes, mapping }) = settlement else {
            return self.health();
        };
        let read = self.read_mapped(mapping, |bytes| {
            let (timestamps, status) = bytes.split_at(timestamp_bytes);
            (bytemuck::pod_collect_to_vec::<u8, u64>(timestamps), bytemuck::pod_collect_to_vec::<u8, u32>(status))
        });
        let (timestamps, words) = match read.await {
            Ok(read) => read,
            Err(error) => {
                self.abandon(unsettled);
                return Err(error);
            }
        };
        self.pool.borrow_mut().keep_staging(staging);
        self.charge_time(&mut unsettled, &timestamps);

        let mut commands = unsettled.commands;
        let status = read_status(&words, &|tag| Some(&*commands.get(tag as usize)?.launch.as_ref()?.plan));
        if let Some(command) =
            status.output.last().filter(|_| status.overflowed).and_then(|(tag, _)| commands.get_mut(*tag as usize))
        {
            let warning = Diagnostic::warning(
                Code::Limit,
                command.span,
                "kernels printed more than a GPU can pass back, so the rest is missing",
            );
            command.notes.push(warning.help("print from fewer work-items, as in `if i < 8:`"));
        }
        let last_heard = status.fault.as_ref().map_or(u32::MAX, |(tag, _)| *tag);
        let mut outputs = vec![String::new(); if status.output.is_empty() { 0 } else { commands.len() }];
        // The program would have stopped at the fault, so what later launches printed is dropped.
        for (tag, text) in status.output.into_iter().filter(|(tag, _)| *tag <= last_heard) {
            outputs.get_mut(tag as usize).into_iter().for_each(|output| output.push_str(&text));
        }
        let fault = status.fault.map(|(tag, fault)| match commands.get(tag as usize).map(|command| command.span) {
            Some(launch) if !launch.is_none() && !fault.span.is_none() => fault.label(launch, "in this launch"),
            launch => fault.at(launch.unwrap_or_default()),
        });
        let mut outputs = outputs.into_iter();
        for command in commands {
            self.finish_command(command, outputs.next().unwrap_or_default());
        }
        fault.map_or(Ok(()), Err)
    }

    /// Closes the accounts of commands whose results will never come.
    fn abandon(&self, unsettled: Unsettled) {
        unsettled.commands.into_iter().for_each(|command| self.finish_command(command, String::new()));
    }

    fn finish_command(&self, command: Command, output: String) {
        let Command { id, elapsed, compile_time, notes, .. } = command;
        let report = Report { output, diagnostics: notes, elapsed, compile_time, ..Report::default() };
        self.outbox.borrow_mut().extend(id.map(|id| Record::Finished(id, report)));
    }

    /// Shares the time of each stretch among its commands. With no timestamps there is only the wall clock.
    fn charge_time(&self, unsettled: &mut Unsettled, timestamps: &[u64]) {
        let Unsettled { commands, stretches, first_submission, .. } = unsettled;
        let mut pure = vec![true; commands.len()];
        let mut share = |seconds: f64, tags: &[usize]| {
            let pace_of = |tag: usize| commands[tag].launch.as_ref().map(|launch| Rc::as_ptr(&launch.pace));
            let one_kernel = tags.iter().all(|&tag| pace_of(tag) == pace_of(tags[0]));
            let paced =
                tags.iter().all(|&tag| commands[tag].launch.as_ref().is_some_and(|one| one.pace.get().is_some()));
            let weight = |command: &Command| {
                command
                    .launch
                    .as_ref()
                    .map_or(1.0, |launch| launch.work_items as f64 * launch.pace.get().filter(|_| paced).unwrap_or(1.0))
            };
            let total: f64 = tags.iter().map(|&tag| weight(&commands[tag])).sum();
            for &tag in tags {
                let own = seconds * weight(&commands[tag]) / total;
                commands[tag].elapsed += Duration::try_from_secs_f64(own).unwrap_or_default();
                pure[tag] &= one_kernel;
            }
        };
        if self.timestamps.is_some() {
            let tick = f64::from(self.queue.get_timestamp_period()) * 1e-9;
            for (stretch, [start, end]) in stretches.iter().zip(timestamps.as_chunks().0) {
                share(end.saturating_sub(*start) as f64 * tick, &stretch.tags);
            }
        } else {
            let mut tags: Vec<usize> = stretches.iter().flat_map(|stretch| stretch.tags.iter().copied()).collect();
            tags.dedup();
            share(first_submission.map_or(0.0, |start| start.elapsed().as_secs_f64()), &tags);
        }
        for (command, pure) in commands.iter().zip(pure) {
            if let Some(launch) = command.launch.as_ref().filter(|_| pure && !command.elapsed.is_zero()) {
                launch.pace.set(Some(command.elapsed.as_secs_f64() / launch.work_items as f64));
            }
        }
    }
}
