//! How long to wait before trying again.

use std::time::Duration;

use crate::Result;

const FIRST: Duration = Duration::from_millis(20);
const LONGEST: Duration = Duration::from_secs(2);

/// The pause after failed attempt number `attempt`, counted from 0. It doubles up to a bound, and
/// is jittered so that many forks do not come back in step.
pub fn delay(attempt: u32) -> Duration {
    let ceiling = FIRST.saturating_mul(2u32.saturating_pow(attempt)).min(LONGEST);
    ceiling.mul_f64(0.5 + fastrand::f64() / 2.0)
}

/// Gives harmless work a few more tries after transient faults.
pub(crate) async fn persist<T, F>(work: impl Fn() -> F) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    for attempt in 0..4 {
        match work().await {
            Err(error) if error.is_transient() && !error.is_timeout() => {
                tokio::time::sleep(delay(attempt)).await;
            }
            outcome => return outcome,
        }
    }
    work().await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grows_to_a_bound() {
        assert!(delay(0) <= FIRST);
        assert!(delay(3) >= FIRST * 4);
        assert!((LONGEST / 2..=LONGEST).contains(&delay(u32::MAX)));
    }
}
