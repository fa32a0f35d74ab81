//! `cosweep profile`: carrying a profile to or from this machine, and ending it.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use cosweep::remote::{Endpoint, Link};
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

use super::{home::Home, runtime::block_on};
use crate::{
    frontend::has_screen,
    profiles::{self, CODE_MARK},
};

#[derive(clap::Args)]
pub struct Args {
    /// A server, to show your code for it; or a code from another device, to use its profile here
    #[arg(value_name = "SERVER_OR_CODE")]
    target: String,
    /// Have the server forget your records and games
    #[arg(long)]
    forget: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (address, carried) = match self.target.trim().split_once(CODE_MARK) {
            Some((address, secret)) => (address, Some(secret)),
            None => (self.target.as_str(), None),
        };
        let link: Link = address.parse()?;
        block_on(Home::visit(
            Some(link),
            async |home @ Home { server, secret, .. }| match carried {
                _ if self.forget => {
                    ensure!(
                        server.forget(carried.unwrap_or(secret)).await?,
                        "{server} knows no such profile"
                    );
                    Ok(writeln!(out, "{server} has forgotten your records and games.")?)
                }
                Some(carried) => adopt(home, carried, out).await,
                None => show(home, out).await,
            },
        ))
    }
}

fn code(server: &Endpoint, secret: &str) -> String {
    format!("{server}/{CODE_MARK}{secret}")
}

async fn show(Home { server, secret, .. }: &Home, out: &mut dyn Write) -> Result<()> {
    let known = server.profile(secret, None).await?;
    let name = known
        .with_context(|| format!("you have no profile on {server} yet; play there first"))?
        .name;
    let code = code(server, secret);
    writeln!(out, "{code}")?;
    if has_screen()
        && let Ok(qr) = QrCode::with_error_correction_level(&code, EcLevel::L)
    {
        // Light on dark, as most terminals are.
        let picture = qr.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        writeln!(
            out,
            "{picture}\nOpen it in a browser, or give it to cosweep profile. Whoever has it is {name}."
        )?;
    }
    Ok(())
}

async fn adopt(
    Home { server, secret, .. }: &Home,
    carried: &str,
    out: &mut dyn Write,
) -> Result<()> {
    ensure!(profiles::is_secret(carried), "that code is cut short or mistyped; copy all of it");
    let profile = server.profile(carried, None).await?;
    let name =
        profile.with_context(|| format!("{server} knows no such profile; check the code"))?.name;
    let replaces_one = secret != carried && server.profile(secret, None).await?.is_some();
    profiles::replace(&server.to_string(), carried)?;
    writeln!(out, "You are {name} on {server} now.")?;
    if replaces_one {
        writeln!(out, "This code brings back your earlier profile: {}", code(server, secret))?;
    }
    Ok(())
}
