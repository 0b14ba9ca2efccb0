//! Blocking unary gRPC calls.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bytes::{BufMut, Bytes, BytesMut};
use h2::client::SendRequest;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    runtime::Runtime,
};

/// A compression flag and a length come before each message.
const PREFIX_LEN: usize = 5;
const WINDOW: u32 = 1 << 30;

pub struct Channel {
    runtime: Runtime,
    sender: SendRequest<Bytes>,
}

impl Channel {
    pub fn connect(network: &str, address: &str) -> Result<Channel> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let sender = runtime.block_on(async {
            match network {
                #[cfg(unix)]
                "unix" => handshake(tokio::net::UnixStream::connect(address).await?).await,
                "tcp" => {
                    let address: std::net::SocketAddr = address.parse()?;
                    ensure!(
                        address.ip().is_loopback(),
                        "it listens on {address}, which is not on this machine"
                    );
                    handshake(tokio::net::TcpStream::connect(address).await?).await
                }
                _ => bail!("it listens on an unknown kind of network, `{network}`"),
            }
        })?;
        Ok(Channel { runtime, sender })
    }

    pub fn call(&self, path: &str, message: &[u8], patience: Duration) -> Result<Bytes> {
        let call = async { tokio::time::timeout(patience, self.exchange(path, message)).await };
        self.runtime.block_on(call).context("it did not answer in time")?
    }

    async fn exchange(&self, path: &str, message: &[u8]) -> Result<Bytes> {
        let request = http::Request::post(format!("http://plugin{path}"))
            .header("content-type", "application/grpc")
            .header("te", "trailers")
            .body(())?;
        let mut frame = BytesMut::with_capacity(PREFIX_LEN + message.len());
        frame.put_u8(0);
        frame.put_u32(message.len().try_into()?);
        frame.put_slice(message);

        let (response, mut stream) =
            self.sender.clone().ready().await?.send_request(request, false)?;
        stream.send_data(frame.freeze(), true)?;
        let (head, mut body) = response.await?.into_parts();
        let mut reply = BytesMut::new();
        while let Some(chunk) = body.data().await.transpose()? {
            body.flow_control().release_capacity(chunk.len())?;
            reply.put(chunk);
        }
        if reply.len() < PREFIX_LEN {
            let headers = body.trailers().await?.unwrap_or(head.headers);
            let reason = headers.get("grpc-message").and_then(|reason| reason.to_str().ok());
            return Err(Refused(reason.unwrap_or("no reason given").to_owned()).into());
        }
        Ok(reply.freeze().slice(PREFIX_LEN..))
    }
}

/// The server is alive, and answered with an error status.
#[derive(Debug, thiserror::Error)]
#[error("it refused the call: {0}")]
pub struct Refused(String);

async fn handshake(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
) -> Result<SendRequest<Bytes>> {
    let mut builder = h2::client::Builder::new();
    let (sender, connection) = builder
        .initial_window_size(WINDOW)
        .initial_connection_window_size(WINDOW)
        .handshake(stream)
        .await?;
    tokio::spawn(connection);
    Ok(sender)
}
