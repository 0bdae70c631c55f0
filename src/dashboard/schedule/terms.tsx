import { EVERY_ACCOUNT, useRead } from "../api/queries.ts";
import { Criteria } from "../task/criteria.tsx";
import { Loaded } from "../ui/loaded.tsx";

/** What a schedule asks for, and its next dates in its own time zone. */
export const Terms = ({ id }: { id: string }) => (
  <Loaded from={useRead("schedule.show", { id }, EVERY_ACCOUNT)}>
    {({ instructions, acceptance, next_dates, time_zone: timeZone }) => (
      <div className="stack">
        <p className="written" dir="auto">
          {instructions}
        </p>
        <Criteria of={acceptance} />
        {next_dates.length > 0 && (
          <div>
            <h3>Its next dates, in {timeZone}</h3>
            <ul>
              {next_dates.map((date) => (
                <li key={date}>
                  {new Date(date).toLocaleString(undefined, {
                    dateStyle: "full",
                    timeStyle: "short",
                    timeZone,
                  })}
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
    )}
  </Loaded>
);
