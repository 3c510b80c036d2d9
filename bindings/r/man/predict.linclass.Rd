\name{predict.linclass}
\alias{predict.linclass}
\alias{fitted.linclass}
\title{Classes, Probabilities and Scores}
\description{Predicts new rows, or the training rows.}
\usage{
\method{predict}{linclass}(object, newdata = NULL,
  type = c("class", "prob", "response", "score", "link"), threshold = NULL, ...)
\method{fitted}{linclass}(object, ...)
}
\arguments{
  \item{object}{a model.}
  \item{newdata}{a data frame, a matrix, a \code{dgCMatrix} or a file's path. Named columns are matched by name.}
  \item{type}{see the value.}
  \item{threshold}{the last of two classes is predicted where its probability (or, lacking one, the score) is at least this.}
  \item{...}{options for reading a file; for \code{fitted}, the arguments of \code{predict}.}
}
\value{
\code{"class"} gives a factor, and \code{"prob"} a matrix with a column for each class. \code{"response"} is the same,
but of two classes only the last one's vector, as for \code{glm}. \code{"score"}, also called \code{"link"}, is a
vector for two classes, and otherwise has a column for each class or pair. A row with a missing value gives \code{NA}.
}
\examples{
fit <- linclass(am ~ wt, mtcars)
predict(fit, data.frame(wt = 2:4), type = "prob")
}
