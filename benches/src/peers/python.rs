//! The peers' virtual environment and their model.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers");

const NO_TELEMETRY: [(&str, &str); 4] = [
    ("ANONYMIZED_TELEMETRY", "False"),
    ("HF_HUB_DISABLE_TELEMETRY", "1"),
    ("MEM0_TELEMETRY", "False"),
    ("ORT_DISABLE_TELEMETRY", "1"),
];

pub struct Python {
    home: PathBuf,
}

impl Python {
    /// Makes the environment in `home`, unless it already holds these requirements.
    pub fn install(interpreter: &Path, home: &Path) -> Result<Self> {
        let python = Self { home: home.to_owned() };
        let requirements = Path::new(SCRIPTS).join("requirements.txt");
        let installed = home.join("venv/requirements.txt");
        if fs::read(&installed).ok() != Some(fs::read(&requirements)?) {
            eprintln!("installing the peers in {}", home.display());
            output(
                Command::new(interpreter).args(["-m", "venv", "--clear"]).arg(home.join("venv")),
            )?;
            output(python.command().args(["-m", "pip", "install", "-q", "-r"]).arg(&requirements))?;
            fs::copy(&requirements, &installed)?;
        }
        Ok(python)
    }

    /// Chooses the peers' int8 model, and returns a line that names it and their versions.
    pub fn prepare(&self) -> Result<String> {
        eprintln!("choosing the fastest ONNX model");
        output(self.script("prepare.py").arg(self.home.join("model")))
    }

    pub fn worker(&self, system: &str, folder: &Path) -> Command {
        let mut command = self.script("worker.py");
        command.arg(system).arg(folder).arg(self.home.join("model"));
        command
    }

    fn script(&self, name: &str) -> Command {
        let mut command = self.command();
        command.arg(Path::new(SCRIPTS).join(name));
        command
    }

    fn command(&self) -> Command {
        let program = if cfg!(windows) { "venv/Scripts/python" } else { "venv/bin/python" };
        let mut command = Command::new(self.home.join(program));
        // mem0 would otherwise make a folder in the user's home.
        command.envs(NO_TELEMETRY).env("MEM0_DIR", self.home.join("mem0"));
        command
    }
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
    let name = words.join(" ".as_ref());
    match output {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        }
        Ok(output) => Err(format!("{}: {}", name.display(), output.status).into()),
        Err(cause) => Err(format!("{}: {cause}", name.display()).into()),
    }
}
