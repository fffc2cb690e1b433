//! A relay's memory with thousands of idle devices. Each is a real link, which this process holds.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use loopback_remote::wire::{FromDevice, Machine, Presence, ToDevice};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use super::{Site, provisioning_token};

const DEVICES: usize = 5000;
const HEARTBEAT: Duration = Duration::from_secs(5);
/// Longer than a silent device would count as online.
const HELD: Duration = Duration::from_secs(20);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub async fn measure(site: &Site) -> Result<()> {
    let before = site.relay.peak_megabytes()?;
    for number in 1..DEVICES {
        let name = format!("device-{number}");
        let token =
            token_from(&mut dial(site, &format!("enroll/{name}"), &provisioning_token(&name)?).await?)
                .await?;
        let mut link = dial(site, &format!("device/{name}"), &token).await?;
        let machine = Machine {
            hostname: name.clone(),
            system: "linux x86_64".into(),
            version: "1".into(),
            allow: vec!["files".into()],
        };
        link.send(Message::text(serde_json::to_string(&FromDevice::Hello { instance: name, machine })?))
            .await?;
        token_from(&mut link).await?;
        tokio::spawn(async move {
            while link.send(Message::Ping(Default::default())).await.is_ok() && link.next().await.is_some() {
                tokio::time::sleep(HEARTBEAT).await;
            }
        });
    }
    tokio::time::sleep(HELD).await;
    let online = site.operator().hosts().await?.iter().filter(|host| host.status == Presence::Online).count();
    ensure!(online == DEVICES, "only {online} devices are online");
    println!(
        "A relay's peak memory: {before:.1} MB with one device, {:.1} MB with {online}",
        site.relay.peak_megabytes()?
    );
    Ok(())
}

async fn dial(site: &Site, path: &str, token: &str) -> Result<Socket> {
    let mut request = format!("{}/{path}", site.url).into_client_request()?;
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    Ok(connect_async_with_config(request, Some(WebSocketConfig::default().read_buffer_size(1024)), true)
        .await?
        .0)
}

async fn token_from(socket: &mut Socket) -> Result<String> {
    match serde_json::from_slice(&socket.next().await.context("the relay hung up")??.into_data())? {
        ToDevice::Token { token, .. } => Ok(token),
        other => anyhow::bail!("the relay sent {other:?}"),
    }
}
