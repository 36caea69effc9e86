// Work for the F# compiler: records, unions, patterns, generics and computation expressions.
module Ledger

open System

type Currency = Euro | Yen | Other of code: string

type Entry = { Account: string; Amount: decimal; Currency: Currency; Day: DateOnly }

type Tree<'key, 'value when 'key: comparison> =
    | Leaf
    | Branch of Tree<'key, 'value> * 'key * 'value * Tree<'key, 'value>

let rec update key change tree =
    match tree with
    | Leaf -> Branch(Leaf, key, change None, Leaf)
    | Branch(left, own, value, right) when key < own -> Branch(update key change left, own, value, right)
    | Branch(left, own, value, right) when key > own -> Branch(left, own, value, update key change right)
    | Branch(left, own, value, right) -> Branch(left, own, change (Some value), right)

let rec items tree =
    seq {
        match tree with
        | Leaf -> ()
        | Branch(left, key, value, right) ->
            yield! items left
            yield key, value
            yield! items right
    }

let (|Amount|_|) (text: string) =
    match Decimal.TryParse text with
    | true, amount -> Some amount
    | _ -> None

let parse (line: string) =
    match line.Split ';' with
    | [| account; Amount amount; code; day |] ->
        let currency = if code = "EUR" then Euro elif code = "JPY" then Yen else Other code
        Ok { Account = account; Amount = amount; Currency = currency; Day = DateOnly.Parse day }
    | _ -> Error $"cannot read {line}"

let balances path =
    task {
        let! lines = IO.File.ReadAllLinesAsync path
        let add tree entry =
            update (entry.Account, entry.Currency) (fun sum -> defaultArg sum 0m + entry.Amount) tree
        return lines |> Array.choose (parse >> Result.toOption) |> Array.fold add Leaf
    }

let print path =
    for (account, currency), sum in items (balances path).Result do
        printfn "%-20s %A %M" account currency sum
