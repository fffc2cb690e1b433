//! A program as each service manager wants it described.

use std::{env, path::Path};

use quick_xml::escape::escape;

pub struct Program {
    /// The program, and its arguments.
    pub command: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Where the hub listens, or the relay that the device dials.
    pub url: String,
}

pub enum Role {
    Hub,
    Device(String),
}

impl Role {
    /// Tells our units from the user's own. The URL follows it.
    fn mark(&self) -> &'static str {
        match self {
            Self::Hub => "Written by `loopback service install`, for the hub at ",
            Self::Device(_) => {
                "Written by `loopback service install`, to let this machine be reached through "
            }
        }
    }

    pub fn url_in(&self, unit: &str) -> Option<String> {
        unit.split_once(self.mark())?.1.split([' ', '\n', '\r', '<']).next().map(str::to_owned)
    }
}

pub fn systemd(program: &Program, role: &Role) -> String {
    let quoted = |word: &str| {
        format!(
            "\"{}\"",
            word.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('%', "%%")
        )
    };
    // Only in a command's arguments does a dollar sign stand for a variable.
    let word = |(index, word): (usize, &String)| {
        if index == 0 { quoted(word) } else { quoted(word).replace('$', "$$") }
    };
    let command: Vec<String> = program.command.iter().enumerate().map(word).collect();
    let variables: String = program
        .variables
        .iter()
        .map(|(name, value)| format!("Environment={}\n", quoted(&format!("{name}={value}"))))
        .collect();
    let (title, ending) = match role {
        Role::Hub => ("hub".into(), ""),
        // What an operator started in the background outlives a restart of the agent.
        Role::Device(name) => (format!("remote access to this machine, as {name}"), "KillMode=process\n"),
    };
    format!(
        "# {}{}
[Unit]
Description=Loopback {title}

[Service]
ExecStart={}
{variables}Restart=always
RestartSec=3
{ending}
[Install]
WantedBy=default.target
",
        role.mark(),
        program.url,
        command.join(" ")
    )
}

pub fn launchd(program: &Program, role: &Role, label: &str, log: &Path) -> String {
    let command: String =
        program.command.iter().map(|word| format!("    <string>{}</string>\n", escape(word))).collect();
    let variables: String = program
        .variables
        .iter()
        .map(|(name, value)| format!("    <key>{name}</key><string>{}</string>\n", escape(value)))
        .collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- {}{} -->
<plist version="1.0">
<dict>
  <key>Label</key><string>{label}</string>
  <key>ProgramArguments</key>
  <array>
{command}  </array>
  <key>EnvironmentVariables</key>
  <dict>
{variables}  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
  <key>StandardErrorPath</key><string>{}</string>
</dict>
</plist>
"#,
        role.mark(),
        // Two hyphens, as in an international host name, would end the comment.
        program.url.replace("--", "-%2D"),
        escape(log.to_string_lossy())
    )
}

/// A task has no variables of its own, and gets those of the user's account.
pub fn task(program: &Program, role: &Role) -> String {
    // No Windows path holds a quote, but backslashes before the closing one would escape it.
    let quoted =
        |word: &String| format!("\"{word}{}\"", "\\".repeat(word.len() - word.trim_end_matches('\\').len()));
    let command: Vec<String> = program.command.iter().map(quoted).collect();
    let account: Vec<String> =
        ["USERDOMAIN", "USERNAME"].into_iter().filter_map(|name| env::var(name).ok()).collect();
    let user = escape(account.join("\\"));
    format!(
        r#"<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>{}{}</Description></RegistrationInfo>
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author"><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>999</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Author">
    <!-- Through conhost, so that no console window opens. -->
    <Exec><Command>conhost.exe</Command><Arguments>--headless {}</Arguments></Exec>
  </Actions>
</Task>
"#,
        role.mark(),
        escape(&program.url),
        escape(command.join(" "))
    )
}
