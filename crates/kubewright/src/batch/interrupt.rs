//! Ctrl-C, and the signal with which a CI job is cancelled.

use kubewright_engine::{Error, Result};
use tokio::signal::unix::{Signal, SignalKind, signal};

const SIGINT: u8 = 2;
const SIGTERM: u8 = 15;

/// Once one exists, these signals no longer end the process by themselves.
pub struct Interrupt {
    interrupt: Signal,
    terminate: Signal,
}

impl Interrupt {
    pub fn listen() -> Result<Self> {
        let listen =
            |number: u8| signal(SignalKind::from_raw(number.into())).map_err(Error::invalid);
        Ok(Self { interrupt: listen(SIGINT)?, terminate: listen(SIGTERM)? })
    }

    /// The next signal's number.
    pub async fn next(&mut self) -> u8 {
        tokio::select! {
            _ = self.interrupt.recv() => SIGINT,
            _ = self.terminate.recv() => SIGTERM,
        }
    }

    /// The work's result, or the signal that came first.
    pub async fn during<T>(&mut self, work: impl Future<Output = T>) -> Result<T, u8> {
        tokio::select! {
            biased;
            signal = self.next() => Err(signal),
            result = work => Ok(result),
        }
    }
}
