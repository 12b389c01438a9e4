"""What the user reads when a setting or a message cannot be used."""

BAD_ZONE = "不认识时区「{text}」。请把 JIGU_TZ 写成 Asia/Shanghai 这样。"
BAD_NOW = "JIGU_NOW「{text}」不是时间。请写成 2026-10-14T10:00 这样，或者去掉它。"
BAD_CONFIG = "读不懂设置文件 {path}（{reason}）。请改正它，或者删掉后用 jigu config 重新设置。"

FILE_RECEIVED = "[文件]"
CONFIRM_IMPORT = "没问题的话回复「确认」，我就存下；不对就回复「算了」。"
