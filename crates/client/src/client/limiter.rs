//! Bounds the requests in flight. The bound shrinks while the server says 429, and grows back.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::{Semaphore, SemaphorePermit};

const MOST: usize = 32;
/// How many requests must get through to win back one place.
const SUCCESSES_PER_PLACE: usize = 4;

pub struct Limiter {
    places: Semaphore,
    withheld: AtomicUsize,
    successes: AtomicUsize,
}

pub struct Place<'a> {
    limiter: &'a Limiter,
    permit: Option<SemaphorePermit<'a>>,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { places: Semaphore::new(MOST), withheld: 0.into(), successes: 0.into() }
    }
}

impl Limiter {
    pub async fn enter(&self) -> Place<'_> {
        Place { limiter: self, permit: self.places.acquire().await.ok() }
    }
}

impl Place<'_> {
    pub fn leave(self, overloaded: bool) {
        let Limiter { places, withheld, successes } = self.limiter;
        if overloaded {
            let one_more = |count| (count + 1 < MOST).then_some(count + 1);
            if let (Ok(_), Some(permit)) =
                (withheld.fetch_update(Relaxed, Relaxed, one_more), self.permit)
            {
                permit.forget();
            }
        } else if successes.fetch_add(1, Relaxed).is_multiple_of(SUCCESSES_PER_PLACE)
            && withheld.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1)).is_ok()
        {
            places.add_permits(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn shrinks_to_one_and_grows_back() {
        let limiter = Limiter::default();
        for (overloaded, expected) in [(true, 1), (false, MOST)] {
            for _ in 0..MOST * SUCCESSES_PER_PLACE * 2 {
                limiter.enter().await.leave(overloaded);
            }
            assert_eq!(limiter.places.available_permits(), expected);
        }
    }
}
