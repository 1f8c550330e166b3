;; Posts batches of made-up payments to accounts in persistent maps, and keeps the latest few versions.
(def random (java.util.Random. 1))

(defn payment [id]
  {:id id
   :account (str "account-" (.nextInt ^java.util.Random random 3000))
   :amount (.nextInt ^java.util.Random random 1000)})

(defn post [ledger {:keys [account amount] :as entry}]
  (-> ledger
      (update-in [account :balance] (fnil + 0) amount)
      (update-in [account :latest] #(vec (take-last 4 (conj (or % []) entry))))))

(defn post-batch [versions batch]
  (let [payments (map payment (range (* batch 500) (* (inc batch) 500)))]
    (vec (take-last 5 (conj versions (reduce post (peek versions) payments))))))

(println (->> (range 140) (reduce post-batch [{}]) peek vals (map :balance) (reduce +)))
