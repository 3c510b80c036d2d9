\name{linclass_options}
\alias{linclass_options}
\title{The Library's Options}
\description{Lists the options that may be given by name.}
\usage{linclass_options(use = c("fit", "file", "plot"))}
\arguments{\item{use}{which options: those for fitting, for reading a file, or for drawing.}}
\details{
A name is that of the program's flag, with \code{_} or \code{.} for a dash. A flag takes \code{TRUE} or
\code{FALSE}, and \code{NULL} leaves any option at its default. A value is the program's text, or a vector:
\code{class_weight = c(a = 2, b = 1)}, \code{xrange = c(0, 5)}.
}
\value{A data frame of \code{name}, \code{argument} (\code{NA} for a flag), \code{default}, \code{group} and \code{help}.}
\examples{linclass_options("fit")[c("name", "argument")]}
