\name{summary.linclass}
\alias{summary.linclass}
\alias{coef.linclass}
\alias{logLik.linclass}
\title{A Model's Report and Coefficients}
\description{The summary prints the report of the fit, as the program does.}
\usage{
\method{summary}{linclass}(object, ...)
\method{coef}{linclass}(object, ...)
\method{logLik}{linclass}(object, ...)
}
\arguments{
  \item{object}{a model. \code{logLik} needs one fitted with \code{inference = TRUE}.}
  \item{...}{not used.}
}
\value{
\code{coef} is in the data's own units: a vector for two classes, and otherwise a matrix with a row for each class or
pair. It is \code{NULL} for a model that has no weights, such as \code{"qda"}.

The summary is a list with the \code{report} and the \code{coefficients}. After \code{inference = TRUE}, those are the
table of \code{\link{summary.glm}}.
}
\examples{
fit <- linclass(am ~ wt, mtcars, inference = TRUE)
summary(fit)
coef(summary(fit))
AIC(fit)
}
