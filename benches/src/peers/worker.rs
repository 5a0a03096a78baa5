//! The driver's handle on one system's process.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::protocol::{Answer, Request};
use super::python::Python;
use super::system::System;
use crate::{Result, memory};

pub struct Worker {
    system: System,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(system: System, folder: &Path, python: &Python) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let mut command = python.worker(&system.key(), folder);
        if system.is_brain() {
            command = Command::new(std::env::current_exe()?);
            command.args(["peers", "--worker", &system.key()]).arg(folder);
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("a worker has no output")?);
        Ok(Self { system, child, answers })
    }

    pub fn ask(&mut self, request: &Request) -> Result<Answer> {
        let requests = self.child.stdin.as_mut().ok_or("a worker has no input")?;
        let mut line = String::new();
        writeln!(requests, "{}", serde_json::to_string(request)?)
            .and_then(|()| self.answers.read_line(&mut line))
            .ok()
            .filter(|&length| length > 0)
            .ok_or_else(|| format!("{} stopped without an answer", self.system.label()))?;
        Ok(serde_json::from_str(&line)?)
    }

    pub fn peak_megabytes(&self) -> Option<f64> {
        memory::peak_megabytes(self.child.id())
    }

    /// Ends its input, at which it closes its store and exits.
    pub fn finish(mut self) -> Result<()> {
        let status = self.child.wait()?;
        if !status.success() {
            return Err(format!("{}: {status}", self.system.label()).into());
        }
        Ok(())
    }
}

impl Drop for Worker {
    /// After an error too, it must be gone before its folder is removed.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
