//! How a route fails.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::{protocol::Refusal, review::ReviewError, store::StoreError};

/// An HTTP error, with its cause as plain text.
pub(super) struct HttpError(pub StatusCode, pub String);

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let challenge =
            (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, self.1 + "\n").into_response()
    }
}

impl From<Refusal> for HttpError {
    fn from(refusal: Refusal) -> Self {
        Self(StatusCode::SERVICE_UNAVAILABLE, refusal.message)
    }
}

impl From<ReviewError> for HttpError {
    fn from(error: ReviewError) -> Self {
        let status = match error {
            ReviewError::NotInReplay(_) => StatusCode::BAD_REQUEST,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self(status, error.to_string())
    }
}

impl From<StoreError> for HttpError {
    fn from(error: StoreError) -> Self {
        if let StoreError::Unreachable | StoreError::OutcomeUnknown(_) = error {
            return Self(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("{}; try again shortly", error.for_visitors()),
            );
        }
        tracing::error!(%error, "could not read the database");
        Self(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("could not read the database: {}", error.for_visitors()),
        )
    }
}
