# edit, diff, rebase and bisect.
