//! Where each app keeps its settings.

use std::path::{Path, PathBuf};

use brain_core::Result;
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum App {
    /// Hooks, the MCP server and the skill
    ClaudeCode,
    /// The MCP server
    Codex,
    /// The MCP server
    Cursor,
    /// The MCP server
    ClaudeDesktop,
    /// The skill alone, in ~/.agents/skills, for any agent with a shell
    Skill,
}

/// What goes in a file.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Hooks,
    JsonServer,
    TomlServer,
    Skill,
}

const SKILL_FILE: &str = "skills/brain/SKILL.md";

impl App {
    /// Its name on the command line, which is also that of its agent.
    pub(super) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Skill => "any agent that reads skills",
        }
    }

    pub(super) fn files(self) -> Result<Vec<(PathBuf, Part)>> {
        let home = std::env::home_dir()
            .ok_or_else(|| super::invalid("there is no home folder; set HOME"))?;
        Ok(match self {
            Self::ClaudeCode => {
                let moved = folder_in("CLAUDE_CONFIG_DIR");
                let folder = moved.clone().unwrap_or_else(|| home.join(".claude"));
                vec![
                    (folder.join("settings.json"), Part::Hooks),
                    // This one is beside the default folder, but inside one that was moved.
                    (moved.unwrap_or(home).join(".claude.json"), Part::JsonServer),
                    (folder.join(SKILL_FILE), Part::Skill),
                ]
            }
            Self::Codex => {
                let folder = folder_in("CODEX_HOME").unwrap_or_else(|| home.join(".codex"));
                vec![(folder.join("config.toml"), Part::TomlServer)]
            }
            Self::Cursor => vec![(home.join(".cursor").join("mcp.json"), Part::JsonServer)],
            Self::ClaudeDesktop => {
                let folder = desktop_data(&home).join("Claude");
                vec![(folder.join("claude_desktop_config.json"), Part::JsonServer)]
            }
            Self::Skill => vec![(home.join(".agents").join(SKILL_FILE), Part::Skill)],
        })
    }
}

fn desktop_data(home: &Path) -> PathBuf {
    if cfg!(target_os = "macos") {
        home.join("Library/Application Support")
    } else if cfg!(windows) {
        // The packaged app sees a private copy of the roaming folder.
        folder_in("LOCALAPPDATA")
            .map(|local| local.join(r"Packages\Claude_pzs8sxrjxfjjc\LocalCache\Roaming"))
            .filter(|packaged| packaged.join("Claude").is_dir())
            .or_else(|| folder_in("APPDATA"))
            .unwrap_or_else(|| home.join(r"AppData\Roaming"))
    } else {
        folder_in("XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config"))
    }
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}
