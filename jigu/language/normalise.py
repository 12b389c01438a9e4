"""One spelling for the rules to match on, character for character, so that offsets hold in the original."""

import re

# Each traditional character, then its simplified form: time words, commands and student life.
_TRADITIONAL = """
時时 點点 鐘钟 鍾钟 週周 禮礼 這这 個个 兩两 倆俩 後后 號号 間间 節节 頭头 過过 現现 剛刚 纔才 從从 開开
結结 來来 幾几 當当 裡里 裏里 內内 單单 雙双 農农 曆历 歷历 陰阴 陽阳 舊旧 臘腊 閏闰 國国 慶庆 聖圣 誕诞
勞劳 動动 親亲 師师 兒儿 婦妇 萬万 驚惊 蟄蛰 穀谷 滿满 種种 處处 約约 續续 長长 遲迟 順顺 準准 許许 數数
較较 鬧闹 晝昼 會会 暫暂 終终 際际 餘余 響响 讓让 給给 幫帮 記记 錄录 刪删 銷销 確确 認认 設设 訂订 換换
調调 態态 補补 還还 沒没 對对 錯错 說说 話话 請请 謝谢 問问 詢询 顯显 導导 傳传 辦办 務务 項项 標标 計计
劃划 畫画 規规 優优 級级 緊紧 繳缴 發发 復复 複复 覆复 習习 慣惯 預预 備备 寫写 讀读 練练 聽听 講讲 課课
學学 試试 測测 驗验 實实 報报 業业 論论 題题 筆笔 書书 圖图 館馆 樓楼 場场 廳厅 門门 園园 區区 東东 體体
組组 團团 隊队 員员 輔辅 賽赛 競竞 辯辩 議议 談谈 見见 參参 簽签 選选 績绩 獎奖 審审 證证 檢检 線线 統统
機机 電电 腦脑 網网 絡络 編编 軟软 碼码 構构 庫库 語语 詞词 譯译 漢汉 經经 濟济 貿贸 財财 稅税 醫医 藥药
藝艺 術术 樂乐 鑒鉴 賞赏 軍军 訓训 馬马 義义 綱纲 勢势 與与 離离 積积 變变 視视 頻频 資资 訊讯 簡简 歲岁
飯饭 麵面 鍋锅 飲饮 雞鸡 魚鱼 買买 賣卖 費费 錢钱 塊块 遞递 領领 車车 鐵铁 飛飞 運运 髮发 臉脸 覺觉 夢梦
遊游 戲戏 籃篮 鍛锻 煉炼 帶带 搶抢 寢寝 曬晒 掃扫 潔洁 傘伞 鑰钥 媽妈 爺爷 們们 妳你 誰谁 麼么 麽么 嗎吗
喲哟 囉啰 唄呗 嘍喽 為为 爲为 於于 將将 應应 該该 須须 無无 別别 並并 類类 樣样 條条 張张 總总 夠够 難难
煩烦 歡欢 愛爱 厭厌 氣气 熱热 溫温 風风 雲云 關关 啟启 閉闭 閒闲 閑闲 進进 轉转 達达 邊边 遠远 連连 斷断
減减 縮缩 儘尽 盡尽 曠旷 蹺跷 翹翘 鴿鸽 棄弃 徹彻 畢毕 屆届 聯联 係系 繫系 況况 狀状 壞坏 災灾 爛烂 戶户
帳账 賬账 頁页 檔档 郵邮 紙纸 擇择 據据 隨随 專专 職职 創创 願愿 獻献 黨党 匯汇 彙汇 佈布 衝冲 擠挤 齊齐
僅仅 雖虽 卻却 則则 陳陈 劉刘 楊杨 黃黄 趙赵 吳吴 孫孙 臺台
裝装 襪袜 褲裤 簾帘 鏡镜 貓猫 糧粮 藍蓝 紅红 綠绿 島岛 灣湾 嶺岭 廣广 擬拟 製制 圓圆 園园 導导 輯辑 攝摄
繪绘 廠厂 礎础 質质 靈灵 儀仪 憶忆 歸归 納纳 貼贴 購购 贈赠 診诊 療疗 護护 衛卫 針针 險险 駕驾 駛驶 騎骑
舉举 詳详 細细 屬属 聲声 稱称 擔担 負负 責责 興兴 獲获 擁拥 顧顾 謂谓 趕赶 緩缓 脫脱 乾干 幹干 夥伙 澆浇
"""

_TABLE = {
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{ord(pair[0]): pair[1] for pair in _TRADITIONAL.split()},
    **dict.fromkeys(map(ord, "\t\u00a0\u2002\u2003\u2005\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "‐‑–—―−"), "-"),
    **dict.fromkeys(map(ord, "∶︰﹕"), ":"),
    ord("〜"): "~",
    ord("○"): "〇",
}
# 写完惹 is 写完了.
_PLAYFUL_LE = re.compile(r"(?<=[完好定掉交到])惹(?!\w)")


def normalise(text: str) -> str:
    """Half-width, lower-case and simplified, at the same length. `，：（？！` become `,:(?!`; `。、` stay."""
    return _PLAYFUL_LE.sub("了", text.translate(_TABLE))
