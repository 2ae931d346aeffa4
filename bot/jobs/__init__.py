"""Work in other processes: uploads, files, forecasts and replays."""
