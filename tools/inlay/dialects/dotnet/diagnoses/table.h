/* The diagnoses that need to know .NET. Unlike the rest of a dialect, they build on analysis/. */
#ifndef INLAY_DIALECTS_DOTNET_DIAGNOSES_TABLE_H
#define INLAY_DIALECTS_DOTNET_DIAGNOSES_TABLE_H

const struct diagnosis *dotnet_diagnoses(void);

#endif
